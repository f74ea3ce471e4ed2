"""A game in arrays: how each guess cuts the secrets, and the relabellings that change no cost.

A code is known by its number: its place among all legal guesses, ascending, from 0. Every secret
is a legal guess. Replies are scored here afresh, from their definitions.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from pegwise.audit.theorem import ProofError, Theorem
from pegwise.core.errors import LimitError
from pegwise.core.rules import guess_space

Array = np.ndarray[Any, np.dtype[Any]]

WIN = 255  # the label of the secret that is the guess


def _blacks(secrets: Array, guess: Array) -> Array:
    return np.asarray((secrets == guess[:, None]).sum(axis=0))


def _shared(secrets: Array, guess: Array) -> Array:
    copies = (((secrets == symbol).sum(axis=0), (guess == symbol).sum()) for symbol in set(guess))
    return np.asarray(sum(np.minimum(*both) for both in copies))


def _blacks_and_whites(secrets: Array, guess: Array) -> Array:
    return np.asarray(_blacks(secrets, guess) * (len(guess) + 1) + _shared(secrets, guess))


def _marks(secrets: Array, guess: Array) -> Array:
    right = secrets == guess[:, None]
    marks = np.zeros(secrets.shape[1], np.int64)
    for peg, symbol in enumerate(guess):
        copies = ((secrets == symbol) & ~right).sum(axis=0)
        taken = (~right[:peg][guess[:peg] == symbol]).sum(axis=0)
        marks = 3 * marks + np.where(right[peg], 2, taken < copies)
    return marks


SCORERS = {
    "black-white": _blacks_and_whites,
    "black": _blacks,
    "total": _shared,
    "positions": _marks,
}
"""By feedback, a function that numbers each secret's reply. The secrets have a row for each peg."""


class Game:
    """The codes of a theorem's game, and a label for each secret's reply to each guess."""

    def __init__(self, theorem: Theorem) -> None:
        rules = theorem.game.rules
        self._space, self._feedback = guess_space(rules), rules.feedback
        if not (score := SCORERS.get(rules.feedback)):
            raise LimitError(f"The checker cannot score under the feedback {rules.feedback}.")
        self.number = {code: number for number, code in enumerate(self._space)}
        self._codes = np.array([list(code) for code in self.number], np.uint8)
        self.guesses = np.arange(len(self.number))
        self.secrets = np.array([self.number[code] for code in theorem.secrets])

        # Two secrets are in one part of a guess if they have the same label in its column.
        self._row = np.full(len(self.guesses), -1)
        self._row[self.secrets] = np.arange(len(self.secrets))
        self._table = np.empty((len(self.secrets), len(self.guesses)), np.uint8)
        self.most_parts = 1
        by_peg = self._codes[self.secrets].T.copy()
        for guess, code in enumerate(self._codes):
            loses = self.secrets != guess
            told, labels = np.unique(score(by_peg, code)[loses], return_inverse=True)
            if len(told) > WIN:
                raise LimitError(f"The checker is limited to {WIN} losing replies to one guess.")
            self._table[:, guess] = WIN
            self._table[loses, guess] = labels
            self.most_parts = max(self.most_parts, len(told))

        # Under `total`, swapping two anagrams changes no reply, so only a code's bag matters.
        self._kind = self.guesses
        if self._feedback == "total":
            self._kind = np.unique(np.sort(self._codes), return_inverse=True, axis=0)[1].ravel()

        # A code's value is what its symbols spell as digits. Values ascend as numbers do.
        self._spots = self._codes + self._space.symbols * np.arange(rules.pegs)
        self._worth = lru_cache(2**14)(self._find_worth)
        self._place_values = self._space.symbols ** np.arange(rules.pegs, dtype=np.int64)[::-1]
        self._values = self._codes @ self._place_values

    def labels(self, secrets: Array, guesses: Array | int | slice = slice(None)) -> Array:
        """A row for each of the secrets, with its labels for these guesses."""
        return self._table[self._row[secrets], guesses]

    def label(self, secret: int, guess: int) -> int:
        """One secret's label for one guess. Raises ProofError if the game lacks either."""
        if max(secret, guess) >= len(self._row) or (row := self._row.item(secret)) < 0:
            raise ProofError("it names a guess or a secret that the game does not have")
        return int(self._table.item(row, guess))

    def are_alike(self, one: Array, other: Array) -> bool:
        """Whether two sets are the same, but for anagrams under `total`."""
        return sorted(self._kind[one].tolist()) == sorted(self._kind[other].tolist())

    def relabelled(self, codes: Array, relabelling: tuple[int, ...]) -> Array:
        """The numbers of the codes after a relabelling."""
        if not relabelling:
            return codes
        worth = self._worth(relabelling).take(self._spots.take(codes, axis=0))
        return np.asarray(self._values.searchsorted(worth.sum(axis=1)))

    def _find_worth(self, relabelling: tuple[int, ...]) -> Array:
        """What each symbol on each peg adds to the value of a relabelled code.

        A relabelling lists the peg that each peg takes its symbol from, and then the symbols' new
        names. Where only blacks are told and symbols may repeat, each peg may have its own names.
        It must map the legal guesses onto themselves.
        """
        space, pegs, symbols = self._space, self._space.pegs, self._space.symbols
        source, rest = list(relabelling[:pegs]), relabelling[pegs:]
        names = [rest[start : start + symbols] for start in range(0, len(rest), symbols)]
        kept = [symbol for symbol in (space.blank, space.barred_lead) if symbol is not None]
        by_peg = self._feedback == "black" and not space.distinct
        if (
            space.listed
            or len(names) not in (1, pegs if by_peg else 1)
            or sorted(source) != list(range(pegs))
            or any(sorted(own) != list(range(symbols)) for own in names)
            or any(own[symbol] != symbol for own in names for symbol in kept)
            or (space.barred_lead is not None and source[0] != 0)
        ):
            raise ProofError("it has a relabelling that the rules do not allow")
        worth = np.empty((pegs, symbols), np.int64)
        for peg, place_value in enumerate(self._place_values):
            worth[source[peg]] = place_value * np.array(names[peg % len(names)], np.int64)
        return worth
