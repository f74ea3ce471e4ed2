"""Mastermind, Bulls and Cows, Wordle and their family. `__init__.pyi` lists the public names."""

import lazy_loader

# Each name is imported on first use, so that a command starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
