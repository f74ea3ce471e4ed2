"""Adds games up into a player's figures, and ranks players."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Self

from pegwise.lab.grades import Interval, Intervals, Player
from pegwise.lab.outcomes import Outcome

RESAMPLES = 2000

_TAIL = 0.025
_LOSS_STEP = 0.05  # games that differ only by less are resampled as alike
_SUMMED = "guesses", "malformed", "could_win", "wrongly_scored", "estimated"

_Kind = tuple[bool, int, int, int]  # solved, its guesses if so, those graded, and steps of loss


class Tally:
    """Games that went alike are only counted, so it does not grow with their number."""

    def __init__(self) -> None:
        self._sums: Counter[str] = Counter()
        self._games: Counter[_Kind] = Counter()
        self._losses: dict[_Kind, float] = {}

    @property
    def games(self) -> int:
        return self._games.total()

    def add(self, game: Outcome) -> None:
        kind = game.solved, game.guesses * game.solved, game.graded, round(game.loss / _LOSS_STEP)
        self._games[kind] += 1
        self._losses[kind] = self._losses.get(kind, 0) + game.loss
        for name in _SUMMED:
            self._sums[name] += getattr(game, name)

    def add_unreadable(self) -> None:
        self._sums["unreadable"] += 1

    @classmethod
    def of_all(cls, tallies: Iterable[Self]) -> Self:
        whole = cls()
        for tally in tallies:
            whole._sums.update(tally._sums)
            whole._games.update(tally._games)
            for kind, loss in tally._losses.items():
                whole._losses[kind] = whole._losses.get(kind, 0) + loss
        return whole

    def player(self, name: str) -> Player:
        by_turn: Counter[int] = Counter()
        for (is_solved, turns, _, _), count in self._games.items():
            by_turn[turns] += count * is_solved
        solved, graded = by_turn.total(), sum(kind[2] * n for kind, n in self._games.items())
        return Player(
            name=name,
            rank=None,
            games=self.games,
            unreadable=self._sums["unreadable"],
            solved=solved,
            mean_guesses=sum(t * n for t, n in by_turn.items()) / solved if solved else None,
            loss_per_guess=sum(self._losses.values()) / graded if graded else None,
            intervals=self._intervals(solved),
            histogram=tuple(by_turn[turn] for turn in range(1, max(by_turn) + 1)),
            **{name: self._sums[name] for name in _SUMMED},
        )

    def _intervals(self, solved: int) -> Intervals:
        import numpy as np

        kinds, games = sorted(self._games), self.games
        counts = np.array([self._games[kind] for kind in kinds])
        each = np.array([(*k[:3], self._losses[k] / self._games[k]) for k in kinds], float)
        # NumPy promises this generator's numbers for ever.
        draw = np.random.RandomState(0).multinomial
        wins, turns, graded, loss = np.concatenate(
            [draw(games, counts / games, 100) @ each for _ in range(RESAMPLES // 100)]
        ).T

        def middle(above: Any, below: Any) -> Interval:
            ratios = above[below > 0] / below[below > 0]
            low, high = np.quantile(ratios, [_TAIL, 1 - _TAIL])
            return round(float(low), 6), round(float(high), 6)

        # Resampling sees no doubt in games that all went one way. The binomial bound does.
        sure = round(_TAIL ** (1 / games), 6)
        shares = {0: (0.0, round(1 - sure, 6)), games: (sure, 1.0)}
        with_loss = sum(count for kind, count in self._games.items() if kind[2])
        return Intervals(
            solved_share=shares.get(solved) or middle(wins, np.full(RESAMPLES, games)),
            mean_guesses=middle(turns, wins) if solved > 1 else None,
            loss_per_guess=middle(loss, graded) if with_loss > 1 else None,
        )


def ranked(players: Sequence[Player]) -> tuple[Player, ...]:
    """By the share solved, and then by the mean guesses. Equals share a rank.

    The loss plays no part: a player could lower it by quitting before a hard guess. An unreadable
    game counts as lost, since giving up in some odd way may be what spoiled it.
    """

    def standing(player: Player) -> tuple[Fraction, float]:
        return -Fraction(player.solved, player.games + player.unreadable), player.mean_guesses or 0

    order = sorted(players, key=standing)
    standings = list(map(standing, order))
    return tuple(replace(one, rank=standings.index(standing(one)) + 1) for one in order)
