"""Logs of many games, as their harnesses save them."""
