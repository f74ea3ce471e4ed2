"""Where JSON keeps a game. The reader of one transcript and the reader of logs both look here."""

from typing import NamedTuple


class Keys(NamedTuple):
    """The keys for one thing, in order of preference."""

    usual: tuple[str, ...]  # heeded everywhere
    of_harnesses: tuple[str, ...]  # heeded only in a log

    @property
    def in_a_log(self) -> tuple[str, ...]:
        """All of them."""
        return self.usual + self.of_harnesses


GAMES = Keys((), ("games", "results"))
TURNS = Keys(("turns", "history"), ("guess_history",))
SECRET = Keys(("secret", "target"), ("secret_code", "secret_word", "secret_number", "target_word"))


def is_a_listed_turn(value: object) -> bool:
    """Whether it is one turn such as ["1234", 1, 2], and no list of turns."""
    return isinstance(value, list | tuple) and len(value) in (2, 3) and isinstance(value[0], str)
