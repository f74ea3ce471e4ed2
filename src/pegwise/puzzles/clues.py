"""Draws a secret, and clues that leave only that one with none to spare."""

from random import Random

from pegwise.core.clues import Clue, earned_clue
from pegwise.core.coarse_words import is_coarse
from pegwise.core.codes import Code
from pegwise.core.other_words import every_word
from pegwise.core.rules import Rules, feedback_of, secret_space
from pegwise.engine.listing import listing_in

_IDLE_DRAWS = 30  # in a row, before a rival is played, which is sure to rule itself out


class ClueDrawer:
    """Draws secrets and their clues at random.

    The clues rule out every other word, since whoever solves the puzzle has no list. Guesses are
    drawn from the secrets, so that a word game's clues are common words.
    """

    def __init__(self, rules: Rules, random: Random) -> None:
        self._rules, self._space, self._feedback = rules, secret_space(rules), feedback_of(rules)
        self.listing, self._random = listing_in(every_word(rules), self._feedback), random
        self.passes = 0  # over all the secrets

    def draw(self) -> tuple[Code, list[Clue]] | None:
        """A secret, and clues that leave only that one.

        None if no reply tells the secret from some other word, or only a coarse guess would.
        """
        secret = self._space.random_code(self._random)
        if self._feedback.hides_win and self._count_left([self._clue(secret, secret)]) > 1:
            return None
        clues: list[Clue] = []
        left, idle = self.listing.space.size, 0
        while left > 1:
            guess = self._space.random_code(self._random)
            if idle > _IDLE_DRAWS:
                guess = next(code for code in self.listing.codes(clues) if code != secret)
                if is_coarse(self._rules, guess):
                    return None
            more = [*clues, self._clue(secret, guess)]
            if guess != secret and (fewer := self._count_left(more)) < left:
                clues, left, idle = more, fewer, 0
            else:
                idle += 1
        # The last ruled something out, so it is needed.
        for spare in self._random.sample(clues[:-1], len(clues) - 1):
            if self._count_left(rest := [clue for clue in clues if clue != spare]) == 1:
                clues = rest
        self._random.shuffle(clues)
        return secret, clues

    def _clue(self, secret: Code, guess: Code) -> Clue:
        return earned_clue(self._feedback, secret, guess)

    def _count_left(self, clues: list[Clue]) -> int:
        self.passes += 1
        return self.listing.counts(clues)[-1]
