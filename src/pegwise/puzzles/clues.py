"""Draws a secret, and clues that leave only that one with none to spare."""

from random import Random

from pegwise.core.codes import Code
from pegwise.core.rules import Rules, feedback_of, secret_space
from pegwise.core.transcript import Clue
from pegwise.engine.listing import listing_of

_IDLE_DRAWS = 30  # in a row, before a rival is played, which is sure to rule itself out


class ClueDrawer:
    """Guesses are drawn from the secrets, so that a word game's clues are common words."""

    def __init__(self, rules: Rules, random: Random) -> None:
        self._space, self._feedback = secret_space(rules), feedback_of(rules)
        self._listing, self._random = listing_of(rules), random
        self.passes = 0  # over all the secrets

    def draw(self) -> tuple[Code, list[Clue]] | None:
        """None if no reply tells the secret from some other."""
        secret = self._space.random_code(self._random)
        if self._feedback.ignores_order and self._left([self._clue(secret, secret)]) > 1:
            return None
        clues: list[Clue] = []
        left, idle = self._space.size, 0
        while left > 1:
            guess = self._space.random_code(self._random)
            if idle > _IDLE_DRAWS:
                guess = next(code for code in self._listing.codes(clues) if code != secret)
            more = [*clues, self._clue(secret, guess)]
            if guess != secret and (fewer := self._left(more)) < left:
                clues, left, idle = more, fewer, 0
            else:
                idle += 1
        # The last ruled something out, so it is needed.
        for spare in self._random.sample(clues[:-1], len(clues) - 1):
            if self._left(rest := [clue for clue in clues if clue != spare]) == 1:
                clues = rest
        self._random.shuffle(clues)
        return secret, clues

    def _clue(self, secret: Code, guess: Code) -> Clue:
        return guess, self._feedback.score(secret, guess)

    def _left(self, clues: list[Clue]) -> int:
        self.passes += 1
        return self._listing.counts(clues)[-1]
