"""The syntax of Knuth's notation: items to and from text, with no regard to the secrets."""

import re
import string
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from pegwise.audit.verifier import MAX_SECRETS
from pegwise.core.codes import Code, Reply
from pegwise.core.errors import CodeError, LimitError
from pegwise.core.feedback import AnyReply
from pegwise.core.grammar import counted
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, spelling
from pegwise.formats.strategies.plain_text import (
    as_one_word,
    bare_text,
    cannot_hold,
    fault_at,
    has_symbol_with,
)
from pegwise.formats.strategies.scanner import Scanner
from pegwise.records.strategy import MAX_DEPTH, too_deep

LEAVES_PAIRS, CANNOT_WIN = MARKS = "x", "*"

_MOST_GUESSES = 2 * MAX_SECRETS  # a tree with more has guesses that tell nothing
_WIDTH = 96

# A line may break even inside a number or a guess.
_START = re.compile(r"\s*+(\d[\d\s]*+\(|(\d[\d\s]*+[A-Za-z]++\s++)?[A-Za-z]++\s*+=\s*+\()")
_COUNT = re.compile(r"\d(?:\s*+\d){0,17}")
_NAME = re.compile(r"[A-Za-z]++")
_USE = re.compile(r"[A-Za-z]++(?!\s*+=)")
_GUESS = re.compile(r"[^():]++")
_SHOWN_IN_ERRORS = re.compile(r".{1,12}")


class Plan(NamedTuple):
    """What stands in brackets. With no items, the guesses after this one are left out."""

    guess: Code
    mark: str = ""
    items: Mapping[AnyReply, "Item"] | None = None


class Item(NamedTuple):
    """A number of secrets, with a plan for them, the name of one, or neither."""

    secrets: int
    plan: Plan | str | None = None
    at: int = 0  # in the text that was read


def is_knuth(text: str, rules: Rules) -> bool:
    """Whether the text starts with a count and a bracket, or with a definition."""
    return bool(_START.match(bare_text(text, rules))) and not has_symbol_with("(", rules)


def _replies_with(black: int, pegs: int) -> list[Reply]:
    """The replies with so many blacks, the most whites first. With all pegs but one, it is 0."""
    most = 0 if black == pegs - 1 else pegs - black
    return [Reply(black, white) for white in range(most, -1, -1)]


def write_items(root: Item, rules: Rules) -> str:
    """The text of the root. Long plans for the second guess go under letters, while those last."""
    groups = [_replies_with(black, rules.pegs) for black in range(rules.pegs + 1)]
    replies = {reply for group in groups for reply in group}
    letters, definitions = iter(string.ascii_uppercase), []

    def text_of(item: Item | None, depth: int) -> str:
        if item is None:
            return "0"
        if not isinstance(item.plan, Plan):
            return str(item.secrets)
        code, mark, items = item.plan
        guess = as_one_word(spelling(rules).write(code), rules)
        if items is None:
            gap = spelling(rules).separator if mark else ""
            return f"{item.secrets}({guess}{gap}{mark})"
        if not items.keys() <= replies:
            raise cannot_hold("knuth", "has no place for some of these replies")
        listed = "; ".join(
            ", ".join([text_of(items.get(reply), depth + 1) for reply in group]) for group in groups
        )
        plan = f"({guess}: {listed})"
        if depth == 1 and len(plan) > _WIDTH and (letter := next(letters, None)):
            definitions.append(f"{letter} = {plan}")
            plan = letter
        return f"{item.secrets}{plan}"

    wrapper = textwrap.TextWrapper(
        _WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    head = text_of(root, 0)
    return "\n\n".join(map(wrapper.fill, [head, *definitions])) + "\n"


def read_items(text: str, rules: Rules) -> tuple[Item, dict[str, Plan]]:
    """The first item, and the definitions. Every name has one, and none leads back to itself."""
    root, definitions = _Reader(text, rules).read_all()
    _check_names(root, definitions, text)
    return root, definitions


def _check_names(root: Item, definitions: dict[str, Plan], text: str) -> None:
    """Refuse a name with no definition or that leads back to itself, and too large a tree."""
    sizes: dict[str, int | None] = {}  # None while the name is being followed

    def guesses_in(item: Item, depth: int) -> int:
        plan = item.plan
        if plan is None:
            return 0
        if isinstance(plan, Plan):
            if depth == MAX_DEPTH:
                raise too_deep()
            size = 1 + sum([guesses_in(own, depth + 1) for own in (plan.items or {}).values()])
            if size > _MOST_GUESSES:
                raise LimitError(
                    f"With its letters written out, it has over {_MOST_GUESSES:,} guesses, which "
                    "is the limit."
                )
            return size
        if plan in definitions and plan not in sizes:
            sizes[plan] = None
            sizes[plan] = guesses_in(item._replace(plan=definitions[plan]), depth)
        if (known := sizes.get(plan)) is None:
            fault = "leads back to itself" if plan in definitions else "is never defined"
            raise fault_at(text, item.at, f"The letter {quoted(plan)} {fault}.")
        return known

    for item in (root, *(Item(0, name) for name in definitions)):
        guesses_in(item, 0)


class _Reader(Scanner):
    """Reads items and definitions by recursive descent."""

    def __init__(self, text: str, rules: Rules) -> None:
        super().__init__(text, _SHOWN_IN_ERRORS)
        self._pegs, self._speller = rules.pegs, spelling(rules)

    def read_all(self) -> tuple[Item, dict[str, Plan]]:
        """The first item, and the definitions."""
        root, definitions = None, {}
        while root is None or self.at < len(self.text):
            at = self.at
            if name := self.take(_NAME):
                self.expect("=")
                if name in definitions:
                    self.fail(f"The letter {quoted(name)} is defined twice.", at)
                self.expect("(")
                definitions[name] = self._plan(0)
            elif root is None:
                root = self._item(0)
                if root.plan is None:
                    self.fail_for_lack_of("'('")
            else:
                self.fail_for_lack_of("the end, or a definition such as 'A = (...)'")
        return root, definitions

    def _item(self, depth: int) -> Item:
        """The count here, with its plan or its letter."""
        at = self.at
        if not (digits := self.take(_COUNT)):
            self.fail_for_lack_of("a number of secrets")
        plan = self._plan(depth) if self.skip("(") else self.take(_USE) or None
        return Item(int("".join(digits.split())), plan, at)

    def _plan(self, depth: int) -> Plan:
        """The plan after an opening bracket."""
        if depth == MAX_DEPTH:
            raise too_deep()
        guess, mark = self._guess()
        items = dict(self._items(depth + 1)) if self.skip(":") else None
        self.expect(")")
        return Plan(guess, mark, items)

    def _items(self, depth: int) -> Iterator[tuple[AnyReply, Item]]:
        """The item for each reply, after a guess and its colon."""
        pegs = self._pegs
        for black in range(pegs + 1):
            group = [self._item(depth)]
            while self.skip(","):
                group.append(self._item(depth))
            if not self.text.startswith((";", ")"), self.at):
                self.fail_for_lack_of("',', ';' or ')'")
            replies = _replies_with(black, pegs)
            if black == pegs - 1 and len(group) == 2 and group[0][:2] == (0, None):
                del group[0]  # some list the reply that cannot occur
            if len(group) != len(replies):
                self.fail(
                    f"With {counted(pegs, 'peg')}, the replies with {counted(black, 'black')} "
                    f"take {counted(len(replies), 'item')}, not {len(group):,}.",
                    group[0].at,
                )
            if black < pegs and not self.skip(";"):
                self.fail_for_lack_of(f"';' and the items for {counted(black + 1, 'black')}")
            if black == pegs and group[0].plan is not None:
                self.fail("The last item is the win, so no guess follows it.", group[0].at)
            yield from zip(replies, group, strict=True)

    def _guess(self) -> tuple[Code, str]:
        """The guess here, and its mark if it has one."""
        at = self.at
        if not (typed := self.take(_GUESS)):
            self.fail_for_lack_of("a guess")
        if self.at == len(self.text):
            self.fail_for_lack_of("':' or ')'")
        are_words_apart = self._speller.separator and self._pegs > 1 and "," not in typed
        guess = (" " if are_words_apart else "").join(typed.split())
        try:
            return self._speller.read(guess), ""
        except CodeError as error:
            # A mark may also be a symbol, so it is one only if it is left over.
            if (mark := guess[-1].lower()) in MARKS:
                with suppress(CodeError):
                    return self._speller.read(guess[:-1]), mark
            self.fail(str(error), at)
