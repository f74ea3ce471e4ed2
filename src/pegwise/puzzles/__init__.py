"""Making puzzles, and setting them out."""
