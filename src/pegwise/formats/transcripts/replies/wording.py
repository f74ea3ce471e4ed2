"""Replies that name what they count: 1A2B, Bulls: 1, and the sentences of lock puzzles."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from pegwise.core.feedback import BlacksAndWhites
from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import Token, kinds_of
from pegwise.formats.transcripts.replies.written import Doubt, Lookalike, WrittenReply

# A clause is a count and the words for what it counts. Its role is what those words mean;
# "B" is for the letter, whose sense depends on the other clause.
_ROLES = {
    **dict.fromkeys(Kind.ANY_EXACT + Kind.IN_PLACE + Kind.LIKENESS, "exact"),
    **dict.fromkeys(Kind.ANY_NEAR + Kind.ELSEWHERE, "near"),
    **dict.fromkeys(Kind.RIGHT + Kind.SHARED, "right"),
    **{Kind.WRONG: "wrong", Kind.LETTER_B: "B"},
}
_COUNT_FIRST = KindPattern("[COUNT UNTOLD] QUALITY+")
_COUNT_LAST = KindPattern("QUALITY+ [COUNT UNTOLD]")
_SHOWS_A_TOTAL = KindPattern("[ALL REST SHARED]")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class _Clause(NamedTuple):
    """A count, and the word for what it counts."""

    number: Token
    name: Token


def read_clauses(tokens: Sequence[Token], style: Style, pegs: int) -> WrittenReply | None:
    """The reply that some clauses make, or None.

    Each count stands before its words, or each after them. A missing half is zero.
    """
    kinds = kinds_of(tokens)
    is_count_first = kinds[0] in Kind.COUNT + Kind.UNTOLD
    clauses: dict[str, _Clause] = {}
    for match in (_COUNT_FIRST if is_count_first else _COUNT_LAST).finditer(kinds):
        words = list(tokens[match.start() : match.end()])
        count = words.pop(0 if is_count_first else -1)
        # In "one is right but misplaced", the place says it all.
        names = [word for word in words if word.kind != Kind.RIGHT] or words[:1]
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
    """The count for each role, with "all", "the rest" and the wrong ones worked out."""
    counts: dict[str, int | None] = {}
    for role, (count, _) in clauses.items():
        right, wrong = counts.get("right"), counts.get("wrong")
        placed = (counts.get("exact") or 0) + (counts.get("near") or 0)
        if count.kind not in Kind.ALL + Kind.REST:
            counts[role] = count.number
        elif role == "wrong" and count.kind == Kind.REST:
            continue
        elif count.kind == Kind.ALL:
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
) -> WrittenReply | None:
    """The reply whose clauses count the blacks, the whites or both."""
    names = kinds_of(clause.name for clause in clauses.values())
    untold = None if style.is_blacks_only or Kind.LIKENESS in names else 0
    notation = "sentence" if Kind.IN_PLACE in names or Kind.ELSEWHERE in names else "words"
    if list(counts) == ["B"]:
        if (count := counts["B"]) is None:
            return None
        senses = ("exact", (count, untold)), ("near", (0, count))
        doubt = Doubt("B", senses) if count else None
        return WrittenReply((count, untold), notation, False, doubt)
    b_means = ""
    for role, (_, name) in clauses.items():
        if role in ("exact", "near") and name.text[0] in "bB":
            b_means = role
        elif role in ("exact", "near") and len(name.text) == 1:
            b_means = "near" if role == "exact" else "exact"
    if "B" in counts:
        if len(counts) > 2:
            return None
        b_means = "near" if "exact" in counts else "exact"
        counts[b_means] = counts.pop("B")
    if (black := counts.get("exact", 0)) is None:
        return None
    reply = black, counts.get("near", untold)
    doubt = Doubt("B", ((b_means, reply),)) if b_means else None
    looks_like: Lookalike = "blacks" if names == Kind.LIKENESS else None
    return WrittenReply(reply, notation, len(counts) == 2, doubt, looks_like)


def _with_total(
    counts: dict[str, int | None],
    clauses: dict[str, _Clause],
    is_count_first: bool,
    style: Style,
    pegs: int,
) -> WrittenReply | None:
    """The reply with a count of "correct", which beside one half is the total or the other half."""
    right, exact, near = counts["right"], counts.get("exact"), counts.get("near")
    if right is None or None in counts.values() or "B" in counts:
        return None
    is_total_first = next(iter(counts)) == "right"
    if exact is not None and near is not None:
        return WrittenReply((exact, near), "sentence") if exact + near == right else None
    senses: dict[str, BlacksAndWhites] = {}
    if exact is not None:
        if right >= exact:
            senses["total"] = exact, right - exact
        if right + exact <= pegs and not (is_total_first and is_count_first):
            senses["near"] = exact, right
        usual, other = "total" if is_total_first else "", "exact"
    elif near is not None:
        if right >= near:
            senses["total"] = right - near, near
        is_sentence = (
            is_total_first and is_count_first and clauses["near"].name.kind == Kind.ELSEWHERE
        )
        if right + near <= pegs or not is_sentence:
            senses["exact"] = right, near
        usual, other = "total" if is_sentence else "", "near"
        if not is_count_first:
            usual = "exact"
    elif style.is_blacks_only:
        return WrittenReply((right, None), "words")
    else:
        return None if right else WrittenReply((0, 0), "sentence", False)
    if style.has_a_total or _SHOWS_A_TOTAL.search(kinds_of(chain(*clauses.values()))):
        senses = {"total": senses["total"]} if "total" in senses else {}
    if not senses:
        return None
    word, half = clauses["right"].name.text, clauses[other].name.text
    names = f"{half},{word}" if other == "exact" else f"{word},{half}"
    doubt = Doubt("correct", tuple(senses.items()), usual, word, names.casefold())
    notation = "sentence" if is_count_first else "words"
    return WrittenReply(senses.get(usual) or next(iter(senses.values())), notation, False, doubt)


def write_sentence(black: int, white: int, noun: str = "") -> str:
    """The reply as a lock puzzle words it. `noun` is what a peg is called."""

    def so_many(count: int, noun: str) -> str:
        number = _NUMBERS[count] if count <= 10 else count
        if count == 1:
            return f"{number} {noun} is" if noun else f"{number} is"
        return f"{number} {noun}s are" if noun else f"{number} are"

    halves = []
    if black:
        halves.append(f"{so_many(black, noun)} correct and well placed")
    if white:
        halves.append(f"{so_many(white, '' if black else noun)} correct but wrongly placed")
    return (", and ".join(halves) or "nothing is correct").capitalize()
