"""What `grade` reports."""

from dataclasses import dataclass

from pegwise.core.results import Result
from pegwise.core.rules import Rules

Interval = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Intervals:
    """At 95%, by resampling whole games. None where there are too few."""

    solved_share: Interval
    mean_guesses: Interval | None
    loss_per_guess: Interval | None


@dataclass(frozen=True, kw_only=True)
class Player:
    """One player's games. `histogram` has those solved on each turn.

    `rank` is None where the players met different rules; each ranking then has its own.
    """

    name: str
    rank: int | None
    games: int
    unreadable: int
    solved: int
    mean_guesses: float | None
    guesses: int
    malformed: int
    could_win: int
    wrongly_scored: int
    loss_per_guess: float | None
    estimated: int
    intervals: Intervals
    histogram: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """The games under one set of rules, whatever the symbols are called. The best comes first."""

    rules: Rules | None
    players: tuple[Player, ...]


@dataclass(frozen=True, kw_only=True)
class Problem:
    """A fault of a log. Unless it is `counted`, the game is left out as unreadable."""

    log: str
    place: str
    message: str
    counted: bool


@dataclass(frozen=True, kw_only=True)
class Grades(Result):
    """The `players` in the order met, and their `rankings`. With several, `rules` is None."""

    rules: Rules | None
    players: tuple[Player, ...]
    rankings: tuple[Ranking, ...]
    unreadable: int
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]

    def _repr_html_(self) -> str:
        from pegwise.lab.report import notebook_tables

        return notebook_tables(self)
