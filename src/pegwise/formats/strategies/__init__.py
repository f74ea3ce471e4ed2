"""Strategies to and from text."""

FORMATS = ("json", "outline", "braces", "dot", "html")
