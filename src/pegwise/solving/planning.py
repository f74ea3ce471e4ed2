"""The one driver of the planner, which plays to win within a limit, and then early.

Hints, reviews and trees under weights all start here. docs/planner.md gives the method.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from pegwise.core.codes import Code, codes_in
from pegwise.core.english_rules import (
    guesses_of_standing,
    has_dictionary_weights,
    has_english_lists,
    shunned_codes,
)
from pegwise.engine.extension import Stopped, kernels, native_space
from pegwise.engine.planner import Plan, Planner
from pegwise.engine.reply_tables import short_alphabet
from pegwise.position import Position
from pegwise.records.strategy import MAX_DEPTH

MOST_PROBES = 50_000
"""So many guesses are all tried in any position."""
# For a few candidates there is time for more: so many pairs of a guess and a candidate.
_MOST_PAIRS, _FEW, _SAMPLED_PROBES = 5 * 10**6, 16, 10_000

# What a lost game of `wordle` counts for, in guesses. If a win came strictly first, common words
# would be found far later, for the sake of rare ones that are hardly ever the secret.
_PRICE_OF_A_LOSS_AT_WORDLE = 50
# A word that is not familiar is suggested only if it has this share of the likeliest one's chance.
_LEAST_SHARE_AT_WORDLE = 0.05

FIRST_EFFORT = 0.25
_EFFORTS = (*(FIRST_EFFORT * 4**power for power in range(10)), math.inf)  # of the rounds
_ROUNDING = 1e-12


class Planning:
    """The planner in one position. Its allowances are counted work, in about nanoseconds.

    Past the limit on guesses, it plays as if there were none. With English lists it shuns some
    words. Unless it `is_exact`, it then also probes only with familiar ones, and under `wordle`
    gives a loss a price.
    """

    def __init__(self, position: Position, *, is_exact: bool = False) -> None:
        rules, self.position = position.rules, position
        shunned = shunned_codes(rules)
        is_shunned = [code in shunned for code in codes_in(position.secrets, rules.pegs)]
        probes, self.has_all_probes = _probes_in(position, is_exact)
        # With two left, the likelier is guessed whatever the price, and no probe can be better.
        is_free = not shunned or (position.count <= 2 and not any(is_shunned))
        self._has_every_guess = self.has_all_probes and is_free
        self._price_of_loss, least_share = math.inf, 0.0
        if has_dictionary_weights(rules) and not is_exact:
            self._price_of_loss, least_share = _PRICE_OF_A_LOSS_AT_WORDLE, _LEAST_SHARE_AT_WORDLE
        self._turns = min(position.turns_left or MAX_DEPTH, MAX_DEPTH)
        self.planner = Planner(
            native_space(position.guesses),
            rules.feedback,
            kernels(),
            position.secrets,
            position.weights,
            is_shunned,
            b"".join(probes),
            rules.hard,
            self._turns,
            self._price_of_loss,
            least_share,
        )

    def best(self, allowance: int | None, most_effort: float = math.inf) -> Plan | None:
        """The best plan within the allowance. None if no guess could be played out in it."""
        with suppress(Stopped):
            for effort in self._efforts(allowance, most_effort):
                self.planner.improve(effort)
                if (found := self.planner.best()) and Plan(*found).is_exact:
                    break
        found = self.planner.best()
        if not found or self._is_too_deep(plan := Plan(*found)):
            return None
        return self._by_the_rules(plan, is_best=True)

    def compare(
        self, guesses: Sequence[Code], allowance: int | None, most_effort: float = math.inf
    ) -> list[Plan]:
        """The plans that open with the guesses, in their order, all made with the same effort.

        There are none if the allowance does not reach.
        """
        plans: list[Plan] = []
        with suppress(Stopped):
            for effort in self._efforts(allowance, most_effort):
                plans = [Plan(*self.planner.rate(guess, effort)) for guess in guesses]
                if all(plan.is_exact for plan in plans):
                    break
        if any(map(self._is_too_deep, plans)):
            return []
        return [self._by_the_rules(plan, is_best=False) for plan in plans]

    def shortlist(self, most: int, *, only_candidates: bool = False) -> list[Code]:
        """So many guesses that cut the candidates differently, the most promising first."""
        self.planner.allowance = 0
        return self.planner.shortlist(most, only_candidates)

    def rating(self, guesses: float, lost: float) -> tuple[float, ...]:
        """What puts plans in order: the lesser, the better. Rounding errors are rounded off."""
        figures: tuple[float, ...] = lost, guesses
        if self._price_of_loss < math.inf:
            figures = (guesses + self._price_of_loss * lost,)
        return tuple(float(f"{figure:.11e}") for figure in figures)

    def _efforts(self, allowance: int | None, most: float) -> list[float]:
        """The effort of each round, up to the most. Together the rounds have the allowance."""
        self.planner.allowance = self.planner.spent + allowance if allowance else 0
        return [effort for effort in _EFFORTS if effort <= most]

    def _is_too_deep(self, plan: Plan) -> bool:
        """Whether the plan loses games at the planner's own limit, which the rules do not have."""
        return plan.lost > 0 and self._turns != self.position.turns_left

    def _by_the_rules(self, plan: Plan, *, is_best: bool) -> Plan:
        """The plan, called exact only if no guess that the planner left out could do better."""
        if self._has_every_guess:
            return plan
        position = self.position
        chance = position.chance_of(plan.guess)
        if is_best:
            chance = max(position.weights) / math.fsum(position.weights)
        # Nothing beats finding every other secret on the next turn.
        loses_least = not plan.lost or position.turns_left == 1
        return plan._replace(is_exact=loses_least and plan.guesses <= 2 - chance + _ROUNDING)


def _probes_in(position: Position, is_exact: bool) -> tuple[list[Code], bool]:
    """The legal guesses to try besides the candidates, and whether all but the shunned are."""
    rules = position.rules
    if position.consistent or position.count <= 2:
        return [], True
    if has_english_lists(rules):
        standings = ("familiar", "obscure") if is_exact else ("familiar",)
        probes, are_all = guesses_of_standing(rules, *standings), is_exact
    else:
        probes, are_all = _any_probes(position)
    if rules.hard:
        probes = list(filter(position.demands.are_met_by, probes))
    return probes, are_all


def _any_probes(position: Position) -> tuple[list[Code], bool]:
    """All the guesses that are worth trying and True, or if they are too many, some and False."""
    symbols, space = short_alphabet(position.guesses, position.secrets)
    are_all = space.size <= max(MOST_PROBES, _MOST_PAIRS // max(position.count, _FEW))
    random = Random(0)
    codes = space if are_all else (space.random_code(random) for _ in range(_SAMPLED_PROBES))
    original = bytes.maketrans(bytes(range(len(symbols))), symbols)
    return [code.translate(original) for code in codes], are_all
