"""A certificate's theorem, in words and in the figures that users know."""

from pegwise.audit.theorem import Theorem
from pegwise.core.errors import counted
from pegwise.core.rules import spelling


def terms_of(theorem: Theorem) -> dict[str, object]:
    """With the keys of a strategy's `made_by`."""
    return {
        "objective": theorem.objective,
        "max_guesses": theorem.max_guesses,
        "consistent": theorem.consistent,
        "first": theorem.first and spelling(theorem.game.rules).write(theorem.first),
        **(theorem.prices.given if theorem.prices else {}),
    }


def restrictions(theorem: Theorem) -> str:
    """A clause to follow "a strategy"."""
    first, clauses = terms_of(theorem)["first"], []
    if first:
        clauses.append(f"plays {first} {'next' if theorem.game.turns else 'first'}")
    if theorem.consistent:
        clauses.append("guesses only candidates")
    # A duel's prices go on for as long as any strategy may.
    if last := theorem.max_guesses if theorem.objective == "duel" else theorem.last_turn:
        clauses.append(f"finds every secret within {counted(last, 'guess')}")
    return " that " * bool(clauses) + " and ".join(clauses)


def priced_figure(theorem: Theorem) -> float:
    """The cost, or in a duel the win rate, that `at_least` stands for."""
    assert theorem.prices and theorem.at_least
    secrets = len(theorem.secrets)
    _, unit = theorem.prices.in_units(len(theorem.game.turns), theorem.turns_left, secrets)
    [figure] = theorem.prices.figures_of(theorem.at_least[0] * unit, secrets).values()
    return figure


def in_words(theorem: Theorem) -> str:
    if not theorem.secrets:
        return "No secret agrees with the turns."
    if not theorem.at_least:
        return f"There is no strategy{restrictions(theorem)}."
    none = f"No strategy{restrictions(theorem)}"
    if prices := theorem.prices:
        listed = ",".join(map(str, prices.given["against" if prices.is_duel else "prices"]))
        if prices.is_duel:
            return f"{none} has a win rate above {priced_figure(theorem):.4%} against {listed}."
        return f"{none} costs less than {priced_figure(theorem):,} at the prices {listed}."
    *earlier, total = theorem.at_least
    least_total = f"has a total below {total:,}."
    if not earlier:
        return f"{none} {least_total}"
    worst = f"{none} has a worst case below {earlier[0]}. With that worst case, none"
    if len(earlier) == 1:
        return f"{worst} {least_total}"
    crush = f"has fewer than {counted(earlier[1], 'game')} so long"
    return f"{worst} {crush}. With both, none {least_total}"
