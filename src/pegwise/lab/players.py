"""The figures of a player whose games were graded, and a ranking of players."""

from dataclasses import dataclass

from pegwise.core.rules import Rules

Interval = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Intervals:
    """A player's 95% intervals, by resampling whole games. None where there are too few."""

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
    illegal: int
    could_win: int
    wrongly_scored: int
    loss_per_guess: float | None
    estimated: int
    intervals: Intervals
    histogram: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """The players under one set of rules, whatever its symbols are called. The best comes first."""

    rules: Rules | None
    players: tuple[Player, ...]
