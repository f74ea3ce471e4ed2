"""Strategies to and from text."""

FORMATS = ("json", "outline", "braces", "knuth", "paths", "dot", "html")
