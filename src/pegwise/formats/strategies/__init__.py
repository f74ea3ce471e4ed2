"""Strategies to and from text. `table.py` lists the formats, and `storage.py` uses them."""
