"""The notations for a reply: one tokenizer, and a table of patterns over its tokens."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from pegwise.core.errors import Cure, OptionError, quoted, require_choice
from pegwise.core.feedback import (
    BLACK,
    BLACK_WHITE,
    FEEDBACKS,
    POSITIONS,
    TOTAL,
    AnyReply,
    Feedback,
)
from pegwise.formats.transcripts.peg_marks import plain_marks

ReplyOrder = Literal["black-white", "white-black", "black-total", "total-black", "black"]
REPLY_ORDERS = ("black-white", "white-black", "black-total", "total-black", "black")


@dataclass(frozen=True)
class Style:
    """What the user has said about the replies."""

    order: ReplyOrder = "black-white"
    marks: tuple[str, str] | None = None
    feedback: Feedback = BLACK_WHITE

    @classmethod
    def of(cls, order: ReplyOrder | None, marks: str | Sequence[str] | None) -> "Style":
        require_choice("The reply order", order or "black-white", REPLY_ORDERS)
        if marks is None:
            return cls(order or "black-white")
        words = marks.split(",") if isinstance(marks, str) else marks
        words = list(words) if isinstance(words, Iterable) else []
        folded = [str(word).strip().casefold().replace("\ufe0f", "") for word in words]
        if len(folded) != 2 or not all(folded) or folded[0] == folded[1]:
            raise OptionError(
                f"The marks must be two different ones, as in X,O, not {quoted(marks)}."
            )
        return cls(order or "black-white", (folded[0], folded[1]))

    def under(self, feedback: str | None) -> "Style":
        rule = FEEDBACKS[feedback or BLACK_WHITE.name]
        if rule is BLACK_WHITE:
            return self
        if self.order not in ("black-white", rule.name):
            raise OptionError(
                f"Replies cannot be read as {self.order} where the rules have {rule.summary}.",
                Cure("Leave out {}.", "reply"),
            )
        return replace(self, order="black" if rule is BLACK else self.order, feedback=rule)


class Said(NamedTuple):
    """A reply as written."""

    black: int
    white: int | None
    lone_b: int = 0  # a count of B, which is black or white by the other turns
    b_means: str = ""  # "k" or "w", if this reply shows what B stands for
    is_whole: bool = True  # nothing more could belong to it
    reply: AnyReply = None  # in place of all those, where no blacks are told


class Token(NamedTuple):
    """`kind` is one letter: see _WORDS."""

    kind: str
    text: str
    number: int | None = None


_PLACE = r"(?:place|position|spot|location)s?"
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# k and w name blacks and whites, and K and W can also stand as one mark per peg. b is the letter
# that can be either. t is "correct" with no word on the place, 0 is "no pegs", and 2 is "both".
_WORDS = (
    ("x", r"(?:wrongly|incorrectly|badly|not well|not correctly)[ -]placed|out of place"),
    ("x", rf"(?:wrong|incorrect|another|different|not in (?:the )?(?:right|correct)) {_PLACE}"),
    ("x", r"wrong placed"),
    ("k", rf"(?:well|correctly|rightly|right)[ -](?:placed|positioned)|(?:right|correct) {_PLACE}"),
    ("K", r"black|fermi"),
    ("W", r"white|pico|w|c"),
    ("k", r"blacks|bulls?|strikes?|hits?|exacts?|fermis|a|s|h"),
    ("w", r"whites|cows?|balls?|blows?|near|partials?|misplaced|picos"),
    ("b", r"b"),
    ("t", r"correct|right"),
    ("0", r"bagels?|nothing|none|neither|no|nil|miss|out|all (?:are )?wrong"),
    ("n", "|".join(_NUMBERS)),
    ("", r"numbers?|digits?|letters?|colou?rs?|symbols?|pegs?(?:\(s\))?|match(?:es)?"),
    ("2", r"both"),
    ("", r"is|are|and|but|in|the|of|them|it|its|only|just|with"),
)
_SIGNS = (
    ("n", r"\d{1,5}(?!\d)"),
    ("?", r"\?"),
    ("K", r"[●⚫⬤•]"),
    ("W", r"[○⚪◯◦]"),
    ("M", r"[bw]{2,}(?![a-z])|[bc]{2,}(?![a-z])"),
    ("+", r"\+(?=\d)"),
    ("-", r"-(?=\d)"),
    ("_", r"[-_·]"),
    ("", r"\(s\)|[\s,;:=.!/|&()\[\]{}\"'`*]"),
)


@lru_cache(maxsize=16)
def _tokenizer(marks: tuple[str, str] | None) -> tuple[re.Pattern[str], list[str]]:
    own = sorted(zip("KW", marks or (), strict=False), key=lambda pair: -len(pair[1]))
    words = [(kind, rf"(?:{pattern})(?![a-z])") for kind, pattern in _WORDS]
    # The user's marks beat our words, except that a letter does not break up "none" or "no".
    table = [
        *(entry for entry in words if marks and entry[0] == "0"),
        *((kind, re.escape(mark) + "s?" * (len(mark) > 1)) for kind, mark in own),
        *words,
        *_SIGNS,
    ]
    pattern = "|".join(f"({pattern})" for _, pattern in table)
    return re.compile(pattern), [kind for kind, _ in table]


def _tokens(text: str, marks: tuple[str, str] | None) -> list[Token] | None:
    pattern, kinds = _tokenizer(marks)
    tokens, at = [], 0
    while at < len(text):
        if not (match := pattern.match(text, at)):
            return None
        kind, word, at = kinds[(match.lastindex or 0) - 1], match[0], match.end()
        if kind == "M":
            tokens += [Token("b" if mark == "b" else "W", mark) for mark in word]
        elif kind in ("n", "0"):
            number = int(word) if word.isdigit() else _NUMBERS.index(word) if kind == "n" else 0
            tokens.append(Token(kind, word, number))
        elif kind == "2":
            if not _is_counted_already(tokens):
                tokens.append(Token("n", word, 2))
        elif kind == "-" and tokens and tokens[0].kind == "n" and text[at - 2].isdigit():
            continue  # the dash of 1-2
        elif word in ",;" and len(tokens) == 1 and tokens[0].kind in "KWb":
            tokens.append(Token("_", word))  # in "W; 1 2 3 4 ..." the W is a mark, not a label
        elif kind:
            tokens.append(Token(kind, word))
    return tokens


def _is_counted_already(before: Sequence[Token]) -> bool:
    """Whether "both" adds nothing: "two are right, both well placed", "one is both right and"."""
    last = [(token.kind, token.number) for token in before[-2:]]
    return last == [("n", 2), ("t", None)] or (bool(last) and last[-1][0] == "n")


def from_pair(first: int, second: int | None, order: ReplyOrder) -> Said | None:
    if second is None:
        return Said(first, None) if order.startswith("black") else None
    return {
        "black-white": Said(first, second),
        "white-black": Said(second, first),
        "black-total": Said(first, second - first),
        "total-black": Said(second, first - second),
        "black": None,
    }[order]


def _numbers(tokens: Sequence[Token]) -> list[int | None]:
    return [token.number for token in tokens if token.kind in "n0?"]


def _pair(tokens: list[Token], style: Style, pegs: int) -> Said | None:
    first, second = _numbers(tokens)
    if first is None and second is not None and style.order in ("white-black", "total-black"):
        return Said(second, None)
    return None if first is None else from_pair(first, second, style.order)


def _single(tokens: list[Token], style: Style, pegs: int) -> Said | None:
    """Blacks alone, two digits run together, or a zero."""
    text, number = tokens[0].text, tokens[0].number or 0
    is_compact = pegs <= 9 and len(tokens) == 1 and len(text) == 2 and text.isdigit()
    if style.order == "black":
        return None if is_compact else Said(number, None)
    if is_compact:
        return from_pair(int(text[0]), int(text[1]), style.order)
    if len(tokens) == 1 and text == "0" and not style.marks:
        return None  # 1234 0 may have lost its second number
    return None if number else Said(0, 0, is_whole=False)


def _counts(labels: list[Token], numbers: list[int | None], style: Style) -> Said | None:
    """Each number with its label. A missing half is zero."""
    kinds = [{"x": "w"}.get(label.kind, label.kind.lower()) for label in labels]
    b_means = ""
    for label, kind in zip(labels, kinds, strict=True):
        if kind != "b" and (len(label.text) == 1 or label.text[0] == "b"):
            b_means = kind if label.text[0] == "b" else "w" if kind == "k" else "k"
    if kinds == ["b"]:
        if numbers[0] is None:
            return None
        return Said(0, None if style.order == "black" else 0, numbers[0], "", False)
    if "b" in kinds:
        b_means = kinds[kinds.index("b")] = "w" if "k" in kinds else "k"
    counts = dict(zip(kinds, numbers, strict=True))
    black, white = counts.get("k", 0), counts.get("w", None if style.order == "black" else 0)
    if len(counts) < len(kinds) or black is None or "b" in counts:
        return None
    return Said(black, white, 0, b_means, len(kinds) == 2)


def _labelled(tokens: list[Token], style: Style, pegs: int) -> Said | None:
    return _counts([token for token in tokens if token.kind in "kKwWxb"], _numbers(tokens), style)


def _signed(tokens: list[Token], style: Style, pegs: int) -> Said | None:
    labels = [Token("k" if sign.kind == "+" else "w", "sign") for sign in tokens[::2]]
    return _counts(labels, _numbers(tokens), style)


def _total_first(tokens: list[Token], style: Style, pegs: int) -> Said | None:
    total = tokens[0].number or 0
    if not (said := _labelled(tokens[2:], style, pegs)) or said.white is None:
        return None
    if said.is_whole:
        return said if said.black + said.white == total else None
    black = total - said.white if tokens[-1].kind == "x" else said.black
    return Said(black, total - black, is_whole=False) if black >= 0 else None


def _marks(tokens: list[Token], style: Style, pegs: int) -> Said | None:
    kinds = [token.kind for token in tokens]
    black, white = kinds.count("K") + kinds.count("b"), kinds.count("W")
    known = None if style.order == "black" and not white else white
    return Said(black, known, 0, "k" * ("b" in kinds), False)


_Reader = Callable[[list[Token], Style, int], Said | None]
_NOTATIONS: tuple[tuple[str, _Reader], ...] = (
    (r"[n?]_?[n?]", _pair),  # 1 2    (1, 2)    1-2    1 ?
    (r"[n0]t?", _single),  # 12    2 correct    nothing is correct    Bagels
    (r"[n0]t([n0]t?[kx]){1,2}", _total_first),  # two are correct, one is well placed
    (r"([n0?]t?[kKwWxb]_?){1,2}", _labelled),  # 1A2B    2 white, 1 black    one is well placed
    (r"([kKwWxb][n0?]){1,2}", _labelled),  # B=1, W=2
    (r"([+-]n){1,2}", _signed),  # +1 -2
    (r"[KWb_]+", _marks),  # BWW    Fermi Pico Pico    -
)
_LEAD = re.compile(r"\s*(?:[-=]*>|[→⇒➜]|-+(?=\s+\S)|(?:reply|result|feedback|score)\b)")


@lru_cache(maxsize=4096)
def read_reply(text: str, style: Style, pegs: int) -> Said | None:
    """Read what follows a guess, separator and all. None if it is no reply."""
    text = re.sub(r"\s+", " ", text.casefold())
    readings = [text]
    while lead := _LEAD.match(readings[-1].lstrip(",;:|")):
        readings.append(readings[-1].lstrip(",;:|")[lead.end() :])
    if re.match(r"-\d+-", text):
        readings.append(text[1:])  # 1234-1-2
    if not style.feedback.of_pair:
        replies = (_without_blacks(reading, style, pegs) for reading in readings)
        return next((Said(0, None, reply=reply) for reply in replies if reply is not None), None)
    # A user's mark may look like a separator, so then try the text as it stands first.
    for reading in readings if style.marks else reversed(readings):
        if not (tokens := _tokens(reading, style.marks)):
            continue
        if any((token.number or 0) > max(99, pegs) for token in tokens):
            continue
        kinds = "".join(token.kind for token in tokens)
        for pattern, reader in _NOTATIONS:
            if re.fullmatch(pattern, kinds) and (said := reader(tokens, style, pegs)):
                return said
    return None


def _without_blacks(text: str, style: Style, pegs: int) -> AnyReply | None:
    bare = text.lstrip(" ,;:|=").rstrip(" ,;")
    if style.feedback is POSITIONS:
        marks = (plain_marks(one, style.marks) for one in (bare, bare.removesuffix(".")))
        return next((one for one in marks if one and len(one) == pegs), None)
    if style.feedback is TOTAL:
        tokens = _tokens(re.sub(r"\b(shared|common|total)\b", "", bare), None) or []
        is_count = re.fullmatch("[n0]t?", "".join(token.kind for token in tokens))
        # Two digits are more likely blacks and whites.
        if not is_count or (tokens[0].text.isdigit() and len(tokens[0].text) > len(str(pegs))):
            return None
        return tokens[0].number
    return style.feedback.read(bare, pegs)


ONLY_BLACKS = Cure("If only blacks were told, use {}.", "reply", "black")
_OTHER_FEEDBACK = Cure("For other kinds of reply, see {}.", "feedback")
_OWN_MARKS = Cure("If it has one mark per peg, name the exact and the near with {}.", "marks")


def advice_for(text: str, style: Style, pegs: int) -> tuple[str, *tuple[Cure, ...]]:
    """What is wrong with a reply that could not be read, and what to do."""
    bare = text.strip(" \t,;:|=>→")
    kinds = "".join(token.kind for token in _tokens(bare.casefold(), style.marks) or ())
    unknown = f"The reply {quoted(bare)} is in no known notation." if bare else "It has no reply."
    if style.feedback is POSITIONS:
        marks = plain_marks(bare.casefold(), style.marks)
        if marks:
            return (f"The reply {quoted(bare)} needs a mark for each of the {pegs} pegs.",)
        return unknown, Cure("Write G (right), Y (elsewhere) or - for each peg."), _OWN_MARKS
    if style.order == "black" and kinds == "nn":
        return (f"The reply {quoted(bare)} has two numbers, and only blacks are expected.",)
    if style.feedback is not BLACK_WHITE:
        return unknown, Cure(f"With {style.feedback.summary}, write one number.")
    if not bare:
        return unknown, Cure("Add the blacks and whites, as in '1234 1 2'.")
    if kinds in ("n", "nt"):
        return (
            f"The reply {quoted(bare)} is one number. Give blacks and whites.",
            ONLY_BLACKS,
            _OTHER_FEEDBACK,
        )
    if kinds == "ntnw":
        return (f"In {quoted(bare)}, 'correct' may mean the blacks or the total. Write '1 black'.",)
    if len(POSITIONS.read(plain_marks(bare.casefold(), None) or "", pegs) or "") > 2:
        return unknown, Cure(
            "For a mark on each peg in its place, use {}.", "feedback", "positions"
        )
    if not re.search(r"\d", bare):
        return unknown, _OWN_MARKS
    return unknown, Cure("Write blacks and whites, as in '1 2'.")
