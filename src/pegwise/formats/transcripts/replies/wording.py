"""Replies that name what they count: 1A2B, Bulls: 1, and the sentences of lock puzzles."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from pegwise.formats.transcripts.replies.said import Doubt, Pair, Said
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import Token, kinds_of

COUNT = "[n0?*r]"
QUALITY = "[kKwWbextzls]"

_ROLES = {
    **dict.fromkeys("kKel", "exact"),
    **dict.fromkeys("wWx", "near"),
    **{"b": "b", "t": "right", "s": "right", "z": "wrong"},
}
_CLAUSE = {True: re.compile(f"{COUNT}{QUALITY}+"), False: re.compile(f"{QUALITY}+{COUNT}")}
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class _Clause(NamedTuple):
    number: Token
    name: Token


def read_clauses(tokens: Sequence[Token], style: Style, pegs: int) -> Said | None:
    """Each count stands before its words, or each after them. A missing half is zero."""
    kinds = kinds_of(tokens)
    is_count_first = bool(re.match(COUNT, kinds))
    clauses: dict[str, _Clause] = {}
    for match in _CLAUSE[is_count_first].finditer(kinds):
        words = list(tokens[match.start() : match.end()])
        count = words.pop(0 if is_count_first else -1)
        # In "one is right but misplaced", the place says it all.
        names = [word for word in words if word.kind != "t"] or words[:1]
        if len(names) > 1 or (role := _ROLES[names[0].kind]) in clauses:
            return None
        if role == "wrong" and len(words) > 1:
            return None
        clauses[role] = _Clause(count, names[0])
    if (counts := _counts(clauses, pegs)) is None:
        return None
    if "right" in counts:
        return _with_total(counts, clauses, is_count_first, style, pegs)
    return _halves(counts, clauses, style)


def _counts(clauses: dict[str, _Clause], pegs: int) -> dict[str, int | None] | None:
    """With "all", "the rest" and the wrong ones worked out."""
    counts: dict[str, int | None] = {}
    for role, (count, _) in clauses.items():
        right, wrong = counts.get("right"), counts.get("wrong")
        placed = (counts.get("exact") or 0) + (counts.get("near") or 0)
        if count.kind not in "*r":
            counts[role] = count.number
        elif role == "wrong" and count.kind == "r":
            continue
        elif count.kind == "*":
            counts[role] = pegs if right is None else right
        elif counts and (right, wrong) != (None, None):
            counts[role] = (pegs - (wrong or 0) if right is None else right) - placed
        else:
            return None
    if "wrong" in counts:  # it must agree with the total, or with the rest
        wrong, told = counts.pop("wrong"), sum(count or 0 for count in counts.values())
        if wrong is None or pegs - wrong not in (counts.get("right"), told):
            return None
        counts = counts or {"right": 0}
    return counts if counts and all((count or 0) >= 0 for count in counts.values()) else None


def _halves(
    counts: dict[str, int | None], clauses: dict[str, _Clause], style: Style
) -> Said | None:
    names = kinds_of(clause.name for clause in clauses.values())
    untold = None if style.order == "black" or "l" in names else 0
    notation = "sentence" if re.search("[ex]", names) else "words"
    if list(counts) == ["b"]:
        if (count := counts["b"]) is None:
            return None
        senses = ("exact", (count, untold)), ("near", (0, count))
        doubt = Doubt("B", senses) if count else None
        return Said((count, untold), notation, False, doubt)
    b_means = ""
    for role, (_, name) in clauses.items():
        if role in ("exact", "near") and name.text[0] in "bB":
            b_means = role
        elif role in ("exact", "near") and len(name.text) == 1:
            b_means = "near" if role == "exact" else "exact"
    if "b" in counts:
        if len(counts) > 2:
            return None
        b_means = "near" if "exact" in counts else "exact"
        counts[b_means] = counts.pop("b")
    if (black := counts.get("exact", 0)) is None:
        return None
    reply = black, counts.get("near", untold)
    doubt = Doubt("B", ((b_means, reply),)) if b_means else None
    return Said(reply, notation, len(counts) == 2, doubt, "black" * (names == "l"))


def _with_total(
    counts: dict[str, int | None],
    clauses: dict[str, _Clause],
    is_count_first: bool,
    style: Style,
    pegs: int,
) -> Said | None:
    """Beside one half, "correct" may be the total or the other half."""
    right, exact, near = counts["right"], counts.get("exact"), counts.get("near")
    if right is None or None in counts.values() or "b" in counts:
        return None
    is_total_first = next(iter(counts)) == "right"
    if exact is not None and near is not None:
        return Said((exact, near), "sentence") if exact + near == right else None
    senses: dict[str, Pair] = {}
    if exact is not None:
        if right >= exact:
            senses["total"] = exact, right - exact
        if right + exact <= pegs and not (is_total_first and is_count_first):
            senses["near"] = exact, right
        usual, other = "total" * is_total_first, "exact"
    elif near is not None:
        if right >= near:
            senses["total"] = right - near, near
        is_sentence = is_total_first and is_count_first and clauses["near"].name.kind == "x"
        if right + near <= pegs or not is_sentence:
            senses["exact"] = right, near
        usual, other = "total" if is_sentence else "" if is_count_first else "exact", "near"
    elif style.order == "black":
        return Said((right, None), "words")
    else:
        return None if right else Said((0, 0), "sentence", False)
    if "total" in style.order or re.search("[*rs]", kinds_of(chain(*clauses.values()))):
        senses = {"total": senses["total"]} if "total" in senses else {}
    if not senses:
        return None
    word, half = clauses["right"].name.text, clauses[other].name.text
    names = f"{half},{word}" if other == "exact" else f"{word},{half}"
    doubt = Doubt("correct", tuple(senses.items()), usual, word, names.casefold())
    notation = "sentence" if is_count_first else "words"
    return Said(senses.get(usual) or next(iter(senses.values())), notation, False, doubt)


def write_sentence(black: int, white: int, noun: str = "") -> str:
    def so_many(count: int, noun: str) -> str:
        things = f"{noun} is" if count == 1 else f"{noun and noun + 's'} are"
        return f"{_NUMBERS[count] if count <= 10 else count} {things.lstrip()}"

    halves = [f"{so_many(black, noun)} correct and well placed"] * bool(black)
    halves += [f"{so_many(white, '' if black else noun)} correct but wrongly placed"] * bool(white)
    return (", and ".join(halves) or "nothing is correct").capitalize()
