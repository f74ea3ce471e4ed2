"""The syntax of Knuth's notation: items to and from text, with no regard to the secrets."""

import re
import string
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, NoReturn

from pegwise.audit.verifier import MAX_SECRETS
from pegwise.core.codes import Code, Reply
from pegwise.core.errors import CodeError, LimitError, StrategyError
from pegwise.core.feedback import AnyReply
from pegwise.core.grammar import counted
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, spelling
from pegwise.formats.strategies.plain_text import as_one_word, place_in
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
_BLANKS = re.compile(r"\s*+")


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


def is_knuth(text: str) -> bool:
    return bool(_START.match(text))


def _replies_with(black: int, pegs: int) -> list[Reply]:
    """The most whites come first. With all but one peg right, there can be none."""
    most = 0 if black == pegs - 1 else pegs - black
    return [Reply(black, white) for white in range(most, -1, -1)]


def write_items(root: Item, rules: Rules) -> str:
    """The long plans for the second guess go under letters, while those last."""
    groups = [_replies_with(black, rules.pegs) for black in range(rules.pegs + 1)]
    letters, definitions = iter(string.ascii_uppercase), []

    def written(item: Item | None, depth: int) -> str:
        if item is None:
            return "0"
        if not isinstance(item.plan, Plan):
            return str(item.secrets)
        code, mark, items = item.plan
        guess = as_one_word(spelling(rules).write(code), rules)
        if items is None:
            gap = spelling(rules).separator if mark else ""
            return f"{item.secrets}({guess}{gap}{mark})"
        listed = "; ".join(
            ", ".join([written(items.get(reply), depth + 1) for reply in group]) for group in groups
        )
        plan = f"({guess}: {listed})"
        if depth == 1 and len(plan) > _WIDTH and (letter := next(letters, None)):
            definitions.append(f"{letter} = {plan}")
            plan = letter
        return f"{item.secrets}{plan}"

    wrapper = textwrap.TextWrapper(
        _WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    head = written(root, 0)
    return "\n\n".join(map(wrapper.fill, [head, *definitions])) + "\n"


def read_items(text: str, rules: Rules) -> tuple[Item, dict[str, Plan]]:
    """The first item, and the definitions. Every name has one, and none leads back to itself."""
    reader = _Reader(text, rules)
    root, definitions = reader.whole()
    _check_names(root, definitions, text)
    return root, definitions


def _check_names(root: Item, definitions: dict[str, Plan], text: str) -> None:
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
            raise StrategyError(f"{place_in(text, item.at)}: The letter {quoted(plan)} {fault}.")
        return known

    for item in (root, *(Item(0, name) for name in definitions)):
        guesses_in(item, 0)


class _Reader:
    def __init__(self, text: str, rules: Rules) -> None:
        self._text, self._pegs, self._speller = text.rstrip(), rules.pegs, spelling(rules)
        self._move_to(0)

    def whole(self) -> tuple[Item, dict[str, Plan]]:
        root, definitions = None, {}
        while root is None or self._at < len(self._text):
            at = self._at
            if name := self._take(_NAME):
                self._expect("=")
                if name in definitions:
                    self._fail(f"The letter {quoted(name)} is defined twice.", at)
                self._expect("(")
                definitions[name] = self._plan(0)
            elif root is None:
                root = self._item(0)
                if root.plan is None:
                    self._unexpected("'('")
            else:
                self._unexpected("the end, or a definition such as 'A = (...)'")
        return root, definitions

    def _item(self, depth: int) -> Item:
        at = self._at
        if not (digits := self._take(_COUNT)):
            self._unexpected("a number of secrets")
        plan = self._plan(depth) if self._skip("(") else self._take(_USE) or None
        return Item(int("".join(digits.split())), plan, at)

    def _plan(self, depth: int) -> Plan:
        if depth == MAX_DEPTH:
            raise too_deep()
        guess, mark = self._guess()
        items = dict(self._items(depth + 1)) if self._skip(":") else None
        self._expect(")")
        return Plan(guess, mark, items)

    def _items(self, depth: int) -> Iterator[tuple[AnyReply, Item]]:
        pegs = self._pegs
        for black in range(pegs + 1):
            group = [self._item(depth)]
            while self._skip(","):
                group.append(self._item(depth))
            if not self._text.startswith((";", ")"), self._at):
                self._unexpected("',', ';' or ')'")
            replies = _replies_with(black, pegs)
            if black == pegs - 1 and len(group) == 2 and group[0][:2] == (0, None):
                del group[0]  # some list the reply that cannot occur
            if len(group) != len(replies):
                self._fail(
                    f"With {counted(pegs, 'peg')}, the replies with {counted(black, 'black')} "
                    f"take {counted(len(replies), 'item')}, not {len(group):,}.",
                    group[0].at,
                )
            if black < pegs and not self._skip(";"):
                self._unexpected(f"';' and the items for {counted(black + 1, 'black')}")
            if black == pegs and group[0].plan is not None:
                self._fail("The last item is the win, so no guess follows it.", group[0].at)
            yield from zip(replies, group, strict=True)

    def _guess(self) -> tuple[Code, str]:
        at = self._at
        if not (typed := self._take(_GUESS)):
            self._unexpected("a guess")
        if self._at == len(self._text):
            self._unexpected("':' or ')'")
        are_words_apart = self._speller.separator and self._pegs > 1 and "," not in typed
        guess = (" " if are_words_apart else "").join(typed.split())
        try:
            return self._speller.read(guess), ""
        except CodeError as error:
            # A mark may also be a symbol, so it is one only if it is left over.
            if (mark := guess[-1].lower()) in MARKS:
                with suppress(CodeError):
                    return self._speller.read(guess[:-1]), mark
            self._fail(str(error), at)

    def _move_to(self, at: int) -> None:
        blanks = _BLANKS.match(self._text, at)
        self._at = blanks.end() if blanks else at

    def _take(self, pattern: re.Pattern[str]) -> str:
        if not (match := pattern.match(self._text, self._at)):
            return ""
        self._move_to(match.end())
        return match[0]

    def _skip(self, sign: str) -> bool:
        found = self._text.startswith(sign, self._at)
        if found:
            self._move_to(self._at + 1)
        return found

    def _expect(self, sign: str) -> None:
        if not self._skip(sign):
            self._unexpected(quoted(sign))

    def _unexpected(self, wanted: str) -> NoReturn:
        rest = self._text[self._at : self._at + 12].split("\n")[0]
        found = f"not {quoted(rest)}" if rest else "but the text is cut short"
        self._fail(f"Expected {wanted}, {found}.", self._at)

    def _fail(self, message: str, at: int) -> NoReturn:
        raise StrategyError(f"{place_in(self._text, at)}: {message}")
