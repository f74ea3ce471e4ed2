"""The strategies that ship with the package. `scripts/make-books` writes their files."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from pegwise.core.cures import COMMAND, Cure
from pegwise.core.errors import OptionError
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, spelling
from pegwise.formats.strategies.braces_format import read_braces
from pegwise.records.strategy import Node, Strategy
from pegwise.records.transcript import Transcript

# Each (preset, objective) that has a strategy. All are proved optimal.
BOOKS = [
    ("mastermind", "average"),
    ("mastermind", "worst"),
    ("mastermind", "crush"),
    ("bulls-and-cows", "average"),
    ("bulls-and-cows", "worst"),
    ("bulls-and-cows", "crush"),
    ("digits", "average"),
    ("super", "average"),
    ("super", "worst"),
    ("eight-colors", "average"),
    ("lock", "average"),
    ("baseball", "average"),
    ("words", "average"),
]
# Other first guesses for which the best strategy ships too, since it takes long to find.
OTHER_OPENINGS = {("super", "average"): ["11223"]}

_SAME_TREE = {("super", "worst"): "average"}  # the least total has the least worst case too
_SAME_AS = {"classic": "mastermind"}
BOOKS += [(twin, aim) for twin, first in _SAME_AS.items() for name, aim in BOOKS if name == first]


def shipped_strategy(game: str, objective: str = "average") -> Strategy:
    """The strategy that ships for a preset, such as "mastermind"."""
    if not (isinstance(game, str) and isinstance(objective, str)):
        raise OptionError(
            f"Give the names of a preset and an objective, not {quoted((game, objective))}."
        )
    if (game, objective) not in BOOKS:
        others = [other for name, other in BOOKS if name == game]
        names = dict.fromkeys(name for name, _ in BOOKS)
        choice = f"objectives {', '.join(others)}" if others else f"games {', '.join(names)}"
        raise OptionError(
            f"No strategy ships for {quoted(game)} with the objective {quoted(objective)}. Choose "
            f"from the {choice}.",
            Cure("{} builds others.", "solve", COMMAND),
        )
    book = _load(game, objective)
    return replace(book, made_by=dict(book.made_by))  # the caller may change it


@cache
def _load(game: str, objective: str) -> Strategy:
    rules = Rules.preset(game)
    if game in _SAME_AS:
        book = _load(_SAME_AS[game], objective)
        return Strategy(rules, _renamed(book.tree, book.rules, rules), made_by=book.made_by)
    tree = _tree_in(f"{game}-{_SAME_TREE.get((game, objective), objective)}", rules)
    return Strategy(rules, tree, made_by={"objective": objective, "proven": True})


def strategy_opening_with(game: str, objective: str, first: str) -> Strategy:
    """The strategy that ships for one of OTHER_OPENINGS. It is optimal from its second guess on."""
    rules = Rules.preset(game)
    return Strategy(rules, _tree_in(f"{game}-{objective}-{first}", rules))


@cache
def _tree_in(name: str, rules: Rules) -> Node:
    text = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8")
    return read_braces(text, Transcript(rules))[0]


def _renamed(node: Node, old: Rules, new: Rules) -> Node:
    """The same tree in the symbols of other rules."""
    guess = spelling(new).write(spelling(old).read(node.guess))
    return Node(guess, {reply: _renamed(child, old, new) for reply, child in node.next.items()})
