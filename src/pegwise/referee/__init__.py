"""Judging a game: whether its replies can all be true, and if not, which is wrong."""
