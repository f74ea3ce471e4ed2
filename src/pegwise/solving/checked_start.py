"""Replays the strategy that a search is to begin with, and refuses one that would not do."""

from pegwise.audit.verifier import verify
from pegwise.core.cures import Cure
from pegwise.core.errors import StrategyError
from pegwise.core.grammar import counted
from pegwise.core.quoting import quoted
from pegwise.core.rules import have_same_codes, spelling
from pegwise.formats.strategies.figures import Figures, figures_of
from pegwise.formats.strategies.storage import contrast_rules
from pegwise.position import Position
from pegwise.records.strategy import Node, Strategy, require_strategy
from pegwise.records.transcript import Transcript, clues_of
from pegwise.solving.request import Request
from pegwise.solving.starting_trees import StartingTree

_START = "The starting strategy"


def checked_start(strategy: Strategy, request: Request) -> StartingTree:
    """The strategy from the request's position on. It must be one that the request allows."""
    require_strategy(strategy)
    position, rules = request.position, request.position.rules
    if not have_same_codes(strategy.rules, rules):
        own = contrast_rules(strategy.rules, rules)
        raise StrategyError(
            f"{_START} has other rules. It is for {own}.\nThis game has {rules}.",
            Cure("Give the same rules, as with {}.", "game"),
        )
    here = Strategy(rules, _node_at(position, strategy), position.transcript().turns)
    if not (replay := verify(here)).valid:
        raise StrategyError(f"{_START} fails on {quoted(replay.secret)}: {replay.reason}")
    tree = _starting_tree(figures_of(here), position)
    if not request.objective.allows(tree.histogram):
        most = len(position.clues) + (request.objective.turns_left or 0)
        cause = "the prices allow" if request.given_prices else "the limit allows"
        raise StrategyError(
            f"{_START} takes up to {counted(len(replay.histogram), 'guess')}, and {cause} only "
            f"{counted(most, 'guess')}."
        )
    write = spelling(rules).write
    if request.first not in (None, tree.guess):
        raise StrategyError(
            f"{_START} guesses {quoted(write(tree.guess))} next, and another guess is fixed.",
            Cure("Leave out {}.", "first"),
        )
    if position.consistent and (odd := next((n for n in tree.nodes() if not n.wins), None)):
        raise StrategyError(
            f"{_START} guesses {quoted(write(odd.guess))} when that cannot be the secret.",
            Cure("Leave out {}.", "consistent"),
        )
    return tree


def _node_at(position: Position, strategy: Strategy) -> Node:
    """The strategy's node for the position. One that begins earlier must have led there."""
    earlier = [clue[:2] for clue in clues_of(Transcript(strategy.rules, strategy.after))]
    played = [clue[:2] for clue in position.clues]
    if played[: len(earlier)] != earlier:
        raise StrategyError(
            f"{_START} begins after other turns.", Cure("Give the same with {}.", "after")
        )
    node, write = strategy.tree, spelling(position.rules).write
    for turn, (guess, reply) in enumerate(played[len(earlier) :], len(earlier) + 1):
        if write(guess) != node.guess or reply not in node.next:
            raise StrategyError(
                f"{_START} does not lead to this position: it leaves it on turn {turn}, where it "
                f"guesses {quoted(node.guess)}."
            )
        node = node.next[reply]
    return node


def _starting_tree(node: Figures, position: Position, reply: int = 0) -> StartingTree:
    """The same nodes in the search's terms, less any that no secret reaches."""
    encode = position.feedback.encode
    reached = {encode(child.reply).number: child for child in node.children if child.secrets}
    return StartingTree(
        spelling(position.rules).read(node.guess),
        reply,
        node.turn - len(position.clues),
        node.wins,
        {own: _starting_tree(child, position, own) for own, child in reached.items()},
    )
