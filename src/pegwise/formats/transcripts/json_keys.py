"""Where JSON keeps a game. The reader of one transcript and the reader of logs both look here.

The keys for each thing are in order of preference. Those of a harness are heeded only in a log.
"""

TURNS = "turns", "history"
SECRET = "secret", "target"

HARNESS_GAMES = "games", "results"
HARNESS_TURNS = ("guess_history",)
HARNESS_SECRET = "secret_code", "secret_word", "secret_number", "target_word"


def is_a_listed_turn(value: object) -> bool:
    """Whether it is one turn such as ["1234", 1, 2], and no list of turns."""
    return isinstance(value, list | tuple) and len(value) in (2, 3) and isinstance(value[0], str)
