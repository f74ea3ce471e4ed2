"""Turns among prose, in three steps.

1. `scanner.py` cuts the lines into guesses (`sightings.py`) and `passages` between them.
2. `pairing.py` gives each guess the reply that stands with it.
3. `accounts.py` goes through all that is left, and passes it over with a note or refuses it.
"""
