"""A strategy: a guess, and a strategy for each losing reply."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any

from pegwise.core.errors import LimitError, StrategyError
from pegwise.core.feedback import AnyReply
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, require_rules, with_limits
from pegwise.records.transcript import Transcript, written_turns
from pegwise.records.turns import AnyTurn

MAX_DEPTH = 100
MAX_COST = 2**38  # in whole units; the rest of the engine's range is for charges past a limit

NO_REPLY: AnyReply = ""
"""Stands for the reply that leads to the root of a tree."""

_NO_BRANCHES: Mapping[AnyReply, "Node"] = MappingProxyType({})


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Node:
    """A guess, and what to play after each reply but the winning one."""

    guess: str
    next: Mapping[AnyReply, "Node"] = field(hash=False)

    def __init__(self, guess: str, next: Mapping[AnyReply, "Node"] = _NO_BRANCHES) -> None:
        if next and not isinstance(next, Mapping):
            raise StrategyError(f"A node's next maps replies to nodes, unlike {quoted(next)}.")
        try:
            branches = MappingProxyType(dict(sorted(next.items()))) if next else _NO_BRANCHES
        except TypeError:
            raise StrategyError(
                f"A node's replies are not of one kind: {quoted([*next])}."
            ) from None
        object.__setattr__(self, "guess", guess)
        object.__setattr__(self, "next", branches)

    def __repr__(self) -> str:
        # A whole tree would flood a console.
        return f"Node({self.guess!r}{', next={...}' if self.next else ''})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, (self.guess, dict(self.next))


@dataclass(frozen=True)
class Strategy:
    """A tree of guesses for the position `after` some turns. `verify` says whether it works.

    With `counts_misses`, a guess among those turns that earned a full total is still one of the
    secrets. Only a file in an earlier version of its format is on those terms.
    """

    rules: Rules
    tree: Node
    after: tuple[AnyTurn, ...] = ()
    made_by: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    counts_misses: bool = field(default=False, kw_only=True, repr=False)

    def _repr_html_(self) -> str:
        from pegwise.drawing.notebook import framed, tree

        turns = written_turns(Transcript(self.rules, self.after))
        after = "; ".join(f"{turn.guess} {turn.reply}" for turn in turns)
        caption = f"{self.rules}; after {after}" if after else self.rules
        return framed(caption, tree(self.rules, self.tree))


def require_strategy(strategy: object) -> None:
    """Raise an error unless a caller's argument is a Strategy, with rules and a tree."""
    if not isinstance(strategy, Strategy):
        raise StrategyError(
            "Give a Strategy, such as load_strategy(path) or solve(rules).strategy, not "
            f"{quoted(strategy)}."
        )
    require_rules(strategy.rules)
    if not isinstance(strategy.tree, Node):
        raise StrategyError(f"A strategy's tree is a Node, not {quoted(strategy.tree)}.")


def without_limits(strategy: Strategy) -> Strategy:
    """The same tree with no hard mode and no limit on guesses, to ask if it finds every secret."""
    return replace(strategy, rules=with_limits(strategy.rules, False, None))


def walk(
    node: Node, reply: AnyReply = NO_REPLY, depth: int = 0
) -> Iterator[tuple[Node, AnyReply, int]]:
    """Each node in preorder, with the reply that leads to it and its depth."""
    pending = [(node, reply, depth)]
    while pending:
        node, reply, depth = entry = pending.pop()
        yield entry
        pending += [(child, key, depth + 1) for key, child in reversed(list(node.next.items()))]


def height(node: Node) -> int:
    """The most guesses on any path."""
    return 1 + max(depth for _, _, depth in walk(node))


def too_deep() -> LimitError:
    """The error for a tree of over MAX_DEPTH turns."""
    return LimitError(f"A strategy may be {MAX_DEPTH} turns deep at most, and this one is deeper.")
