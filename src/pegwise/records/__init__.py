"""Games and strategies as values: what users hold, and what files store."""
