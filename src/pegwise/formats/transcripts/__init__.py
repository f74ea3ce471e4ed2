"""Reading a game as people write it down."""
