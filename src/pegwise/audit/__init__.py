"""Checks on the solver's claims, which share no code with it."""
