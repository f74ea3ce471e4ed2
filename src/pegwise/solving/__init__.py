"""Building strategies, and proving them optimal."""
