"""Hints, reviews and the shipped strategies."""
