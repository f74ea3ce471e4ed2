"""A certificate's theorem, in words and in the figures that users know."""

from pegwise.audit.theorem import Theorem
from pegwise.core.grammar import comma_list, counted
from pegwise.core.rules import spelling
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.records.transcript import clues_of, turns_as_text


def terms_of(theorem: Theorem) -> dict[str, object]:
    """The theorem's terms as JSON has them: the turns, and the keys of a strategy's `made_by`."""
    return {
        "after": turns_as_text(theorem.game),
        "objective": theorem.objective,
        "max_guesses": theorem.max_guesses,
        "consistent": theorem.consistent,
        "first": theorem.first and spelling(theorem.game.rules).write(theorem.first),
        **(theorem.prices.given if theorem.prices else {}),
    }


def restrictions(theorem: Theorem) -> str:
    """The theorem's limits on a strategy, as a clause to follow "a strategy"."""
    first, clauses = terms_of(theorem)["first"], []
    if first:
        clauses.append(f"plays {first} {'next' if clues_of(theorem.game) else 'first'}")
    if theorem.consistent:
        clauses.append("guesses only candidates")
    if theorem.last_turn:
        clauses.append(f"finds every secret within {counted(theorem.last_turn, 'guess')}")
    return f" that {comma_list(clauses)}" if clauses else ""


def priced_figure(theorem: Theorem) -> float:
    """The cost, or in a duel the win rate, that `at_least` stands for."""
    assert theorem.prices and theorem.at_least
    secrets = len(theorem.secrets)
    _, unit = theorem.prices.in_units(len(clues_of(theorem.game)), theorem.turns_left, secrets)
    [figure] = theorem.prices.figures_of(theorem.at_least[0] * unit, secrets).values()
    return figure


def in_words(theorem: Theorem) -> str:
    """The theorem in a sentence or two."""
    game, claim = theorem.game, _claim(theorem)
    if theorem.counts_misses:
        claim = f"if a guess that earned a full total may still be the secret, {claim}"
    return (
        f"After {turns_in_line(game)}, {claim}" if clues_of(game) else claim[0].upper() + claim[1:]
    )


def _claim(theorem: Theorem) -> str:
    """What the theorem says of its position, with no capital at the start."""
    if not theorem.secrets:
        return "no secret is left."
    none = f"no strategy{restrictions(theorem)}"
    if not theorem.at_least:
        return f"there is {none}."
    if prices := theorem.prices:
        figure = priced_figure(theorem)
        if prices.is_duel:
            opponent = f"the histogram {','.join(map(str, prices.given['against']))}"
            return f"{none} has a win rate above {figure:.4%}, as rounded, against {opponent}."
        listed = ",".join(map(str, prices.given["prices"]))
        return f"{none} costs less than {figure:,} at the prices {listed}."
    total = f"has a total below {theorem.at_least[-1]:,}."
    worst = f"{none} has a worst case below {theorem.at_least[0]}."
    match theorem.at_least:
        case (_,):
            return f"{none} {total}"
        case (_, _):
            return f"{worst} With that worst case, none {total}"
        case (_, 0, _):
            return worst
        case (_, 1, _):
            return f"{worst} With that worst case and only one game so long, none {total}"
    crush = f"has fewer than {theorem.at_least[1]:,} games so long"
    return f"{worst} With that worst case, none {crush}. With both, none {total}"
