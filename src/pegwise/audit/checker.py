"""Checks the lemmas of a certificate. docs/certificates.md has the argument.

cost(S, t) is the least that any strategy pays for the set of secrets S, after t guesses. A lemma
says that cost(S, t) is at least some value. To check it is to show that of every guess on S.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from pegwise.audit.game import WIN, Array, Game
from pegwise.audit.theorem import LATE, Cover, Goal, Lemma, ProofError, Theorem
from pegwise.core.errors import LimitError
from pegwise.platform.resources import installed_memory

MAX_LEMMA_TURN, MAX_SYMMETRIES = 250, 1024

_ONES = np.array([number.bit_count() for number in range(2**16)], np.uint8)
_CELLS = 2**15  # of the table at a time, to spare memory
_LEMMA_BYTES = 200  # to keep one that is proved, besides its set


def check(theorem: Theorem, lemmas: Iterator[Lemma]) -> None:
    """Raise ProofError unless the lemmas prove the theorem."""
    if goals := theorem.goals():
        game = Game(theorem)
        for goal in goals:
            Checker(game, theorem, goal).check_goal(lemmas)
    if extra := next(lemmas, None):
        raise ProofError(f"it goes on after the end of the proof, on line {extra.place:,}")


class Checker:
    """Checks the lemmas of one goal in order, and keeps those that are proved."""

    def __init__(self, game: Game, theorem: Theorem, goal: Goal) -> None:
        self._game, self._goal, self._consistent = game, goal, theorem.consistent
        self._first = theorem.first and game.number[theorem.first]
        # price[t] is paid for a secret that is found on turn t. It never falls. Wherever a number
        # may be large its type is named, since on Windows NumPy 1 would give it 32 bits.
        self._price = np.arange(MAX_LEMMA_TURN + len(game.secrets) + 4, dtype=np.int64)
        if goal.prices is not None:
            self._price[1:] = LATE
            self._price[1 : len(goal.prices) + 1] = goal.prices
        self._proved: list[tuple[bytes, int, int]] = []  # a set, a turn and a value
        self._spare_bytes = installed_memory() // 2
        self._set_after = lru_cache(1024)(self._find_set)
        self._floors = lru_cache(1024)(self._find_floors)

    def check_goal(self, lemmas: Iterator[Lemma]) -> None:
        """Check lemmas up to the one that no guess leads to, which is about the whole game."""
        for lemma in lemmas:
            try:
                self._check(lemma)
            except ProofError as fault:
                place = f"lemma {len(self._proved):,}, on line {lemma.place:,}"
                raise ProofError(f"{place}, fails: {fault}") from None
            if not lemma.guesses:
                if lemma.value < self._goal.value:
                    raise ProofError("its first line claims more than its lemmas prove")
                return
        raise ProofError("it ends with no lemma for the whole game")

    def _check(self, lemma: Lemma) -> None:
        game, turn = self._game, len(lemma.guesses)
        if turn > MAX_LEMMA_TURN or lemma.value > LATE:
            raise ProofError("its turn or its value is past the limit")
        members = self._set_after(tuple((g, game.label(lemma.secret, g)) for g in lemma.guesses))
        labels, guesses = game.labels(members), game.guesses  # a row for each member
        if self._consistent:
            labels, guesses = labels.take(members, 1), members

        # No guess has more losing parts on a subset, so the most limits all later play too.
        parts = self._count_parts(labels)
        floors = self._floors(turn + 1, max(1, int(parts.max())))

        # The due guesses, by their columns, are those that counting does not settle.
        if not turn and self._first is not None:
            [due] = np.nonzero(guesses == self._first)
        else:
            due = self._due_by_parts(parts, guesses.searchsorted(members), turn, lemma.value)
        if len(due):
            due = due[self._size_bounds(labels.take(due, 1), turn, floors) < lemma.value]
        covered: set[int] = set()
        images: list[Array] = []  # of the due guesses, under each symmetry
        for step in lemma.steps:
            if isinstance(step, Cover):
                if step.guess in covered:
                    raise ProofError(f"it covers guess {step.guess} twice")
                self._check_cover(step, members, turn, floors, lemma.value)
                covered.add(step.guess)
            else:
                if len(images) == MAX_SYMMETRIES:
                    raise ProofError(f"it has more than the limit of {MAX_SYMMETRIES:,} symmetries")
                if not np.array_equal(np.sort(game.relabelled(members, step.relabelling)), members):
                    raise ProofError("it has a symmetry that does not map its set onto itself")
                images.append(game.relabelled(guesses[due], step.relabelling).astype(np.uint16))
        if len(due):
            self._check_covered(covered, images, guesses[due], labels.take(due, 1), lemma.value)
        self._keep(members.astype(np.uint16).tobytes(), turn, lemma.value)

    def _keep(self, members: bytes, turn: int, value: int) -> None:
        """Remember a proved lemma, for later ones to use."""
        self._spare_bytes -= _LEMMA_BYTES + len(members)
        if self._spare_bytes < 0:
            raise LimitError(
                f"The certificate's first {len(self._proved):,} lemmas fill half of this "
                "computer's memory, which is the checker's limit."
            )
        self._proved.append((members, turn, value))

    def _find_set(self, line: tuple[tuple[int, int], ...]) -> Array:
        """The secrets that have these labels for these guesses."""
        if not line:
            return self._game.secrets
        before, (guess, label) = self._set_after(line[:-1]), line[-1]
        return before.compress(self._game.labels(before, guess) == label)

    def _find_floors(self, turn: int, branching: int) -> Array:
        """By size, the cost of a tree whose every guess wins and has so many branches."""
        left, room, found = len(self._game.secrets), 1, []
        while left > 0:
            found.append(min(room, left))
            left, room = left - room, room * branching
        prices = np.repeat(self._price[turn + 1 : turn + 1 + len(found)], found)
        return np.concatenate([[0], np.cumsum(prices)])

    def _count_parts(self, labels: Array) -> Array:
        """How many losing parts each guess has: the different labels in its column.

        Each round takes 16 labels as bits. Any other label, higher or lower, shifts by 16 or more
        and sets none. The last mask leaves out WIN.
        """
        parts, step = np.zeros(labels.shape[1], np.uint8), 64
        for low in range(0, self._game.most_parts, 16):
            seen = np.zeros(labels.shape[1], np.uint16)
            for top in range(0, len(labels), step):
                bits = np.left_shift(1, labels[top : top + step] - np.uint8(low), dtype=np.uint16)
                seen |= np.bitwise_or.reduce(bits)
            parts += _ONES.take(seen & (2 ** min(16, WIN - low) - 1))
        return parts

    def _due_by_parts(self, parts: Array, winners: Array, turn: int, value: int) -> Array:
        """A bound below the floors, and quicker, that settles most guesses.

        A guess finds one secret at most, and the next turn one in each losing part at most.
        """
        now, next_turn, later = self._price[turn + 1 : turn + 4].tolist()
        counts = np.arange(WIN + 1, dtype=np.int64)
        by_parts = len(winners) * later - counts * (later - next_turn)  # never rises
        fewest = int(np.count_nonzero(by_parts >= value))  # parts, to get below the value
        is_due = parts > max(1, fewest - 1)  # with one part and no win, a guess is idle
        is_due[winners] = by_parts[parts[winners]] - (later - now) < value
        return np.flatnonzero(is_due)

    def _size_bounds(self, labels: Array, turn: int, floors: Array) -> Array:
        """For each guess: the price of its win, if it can win, and the floors of its parts."""
        bounds, width = [], self._game.most_parts + 1
        step = max(16, _CELLS // max(len(labels), width))
        for first in range(0, labels.shape[1], step):
            own = np.minimum(labels[:, first : first + step], width - 1)  # a win comes last
            bins = own + width * np.arange(own.shape[1])
            sizes = np.bincount(bins.ravel(), minlength=width * own.shape[1]).reshape(-1, width)
            bounds.append(floors[sizes[:, :-1]].sum(axis=1) + sizes[:, -1] * self._price[turn + 1])
        return np.concatenate(bounds)

    def _check_cover(
        self, cover: Cover, members: Array, turn: int, floors: Array, value: int
    ) -> None:
        """Earlier lemmas raise the floors of a guess's parts, until they add up to the value."""
        game = self._game
        game.label(members[0], cover.guess)  # refuses a guess that the game lacks
        labels = game.labels(members, cover.guess)
        sizes = np.bincount(labels, minlength=WIN + 1)
        costs = floors[sizes[:WIN]]
        for use in cover.uses:
            if use.lemma >= len(self._proved):
                raise ProofError(f"it uses lemma {use.lemma:,}, which does not come before it")
            packed, own_turn, own_value = self._proved[use.lemma]
            own = game.relabelled(np.frombuffer(packed, np.uint16), use.relabelling)
            label = game.label(use.secret, cover.guess)
            if label == WIN or not game.are_alike(own, members[labels == label]):
                raise ProofError(f"it uses lemma {use.lemma:,} for a part that is not its set")
            if self._goal.prices is not None and own_turn != turn + 1:
                raise ProofError(f"it uses lemma {use.lemma:,}, which is for another turn")
            # Where turn t costs t, starting a turn later adds one for each secret.
            costs[label] = max(costs[label], own_value + len(own) * (turn + 1 - own_turn))
        if (total := costs.sum() + sizes[WIN] * self._price[turn + 1]) < value:
            raise ProofError(f"guess {cover.guess} is shown to cost {total:,}, not {value:,}")

    def _check_covered(
        self, covered: set[int], images: list[Array], due: Array, labels: Array, value: int
    ) -> None:
        """Each due guess has a cover, or costs the same as one that has.

        Counting gives the same bound to such a pair, so the other guesses play no part.
        """
        is_covered = np.zeros(len(self._game.guesses), bool)
        is_covered[list(covered)] = True
        cuts = None
        while not (before := is_covered[due]).all():
            for image in images:
                is_covered[due] |= is_covered[image]
            if np.array_equal(before, is_covered[due]):
                cuts = _number_cuts(labels) if cuts is None else cuts
                is_covered[due] |= np.isin(cuts, cuts[before])
            if np.array_equal(before, is_covered[due]):
                raise ProofError(f"nothing shows that guess {due[~before][0]} costs {value:,}")


def _number_cuts(labels: Array) -> Array:
    """Guesses get the same number if they have the same win and the same parts."""
    columns, last = np.arange(labels.shape[1]), np.zeros((WIN + 1, labels.shape[1]), np.uint16)
    for place, row in enumerate(labels, 1):
        last[row, columns] = place  # a part is known by its last member
    last[WIN] = 0
    cuts = last[labels, columns].T.copy().view(f"V{2 * len(labels)}")  # each as one string of bytes
    return np.unique(cuts.ravel(), return_inverse=True)[1]
