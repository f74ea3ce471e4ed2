"""Strategies to and from text."""
