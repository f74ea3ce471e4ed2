"""What the page asks and is told, with no transport."""
