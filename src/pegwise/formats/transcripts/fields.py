"""Turns with named fields: the columns of a table, or the keys of a JSON object."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.found import Place
from pegwise.formats.transcripts.replies.any_feedback import advice_for, read_reply
from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern
from pegwise.formats.transcripts.replies.named_feedback import IF_ONLY_BLACKS
from pegwise.formats.transcripts.replies.shapes import reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import kinds_in
from pegwise.formats.transcripts.replies.written import WrittenReply
from pegwise.formats.transcripts.vocabulary import phrases_of

COUNT_ROLES = "black", "white", "total"

_BY_KIND = {
    **dict.fromkeys(Kind.ANY_EXACT + Kind.IN_PLACE + Kind.LIKENESS, "black"),
    **dict.fromkeys(Kind.ANY_NEAR + Kind.ELSEWHERE, "white"),
    **{Kind.TURN: "either", Kind.PROMPT: "prompt", Kind.REPLY: "reply"},
}
_NEEDLESS = KindPattern("[THING AND OF COMMA] | RIGHT (?=.* PLACING)")  # right colour, wrong place


@cache
def _field_names() -> dict[str, str]:
    """The role of each English name for a field."""
    names = {
        name.replace(" ", ""): heading.removeprefix("field ")
        for heading, names in phrases_of("en").items()
        if heading.startswith("field ")
        for name in names
    }
    return names | dict.fromkeys(["#", "turn#", "guess#", "round#"], "turn")


@lru_cache(maxsize=1024)
def _role(name: str) -> str:
    """The role of a field with one of the English names, and else nothing."""
    bare = re.sub(r"\(.*\)|[^\w#]|_", "", name.casefold())
    core = re.sub(r"^(numberof|num|n(?=blacks?|whites?))|(pegs?|count|matches)$", "", bare)
    names = _field_names()
    for word in bare, core:
        stem = word.rstrip("0123456789")
        if (role := names.get(stem)) and (role == "peg") == (stem != word):
            return role
    return ""


@lru_cache(maxsize=1024)
def _role_in_words(name: str) -> str:
    """The role of a field that is named in the words of free text, in any language."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name[:80])
    kinds = _NEEDLESS.remove_from(kinds_in(spaced))
    is_a_name = re.fullmatch(r"[^\W\d]+(?:[ '-][^\W\d]+)*", name.strip())
    return _BY_KIND.get(kinds, "") if is_a_name and len(name.encode()) > 1 else ""


@lru_cache(maxsize=64)
def roles_of(names: tuple[str, ...], style: Style) -> list[str] | None:
    """What each field holds ("" for nothing of use), or None unless they can make a turn."""
    roles = [_role(name) for name in names]
    if not _make_a_turn(_resolved(roles, names, style)):
        roles = [role or _role_in_words(name) for role, name in zip(roles, names, strict=True)]
        if not {"guess", "peg", "either"} & set(roles):
            roles = ["guess" if role == "prompt" else role for role in roles]
    roles = _resolved(roles, names, style)
    return roles if _make_a_turn(roles) else None


def _make_a_turn(roles: Sequence[str]) -> bool:
    return bool({"guess", "peg"} & set(roles) and {"black", "white", "reply"} & set(roles))


def _resolved(roles: Sequence[str], names: Sequence[str], style: Style) -> list[str]:
    """The roles, with those resolved that depend on the other fields and on the style."""
    roles = list(roles)
    for mark, role in zip(style.marks or (), ("black", "white"), strict=False):
        for at, name in enumerate(names):
            if name.strip().casefold() in (mark, mark + "s"):
                roles[at] = role
    has = set(roles)
    by_others = {
        "either": "turn" if has & {"guess", "peg"} else "guess",
        "correct": "total" if "black" in has else "",
        "b": "white" if "black" in has else "",
        "prompt": "",
    }
    if "white" in has:
        by_others["b"] = "black"
    if style.is_blacks_only:
        by_others["correct"] = "black"
    if not reply_shape(style).has_halves:
        spare = "" if "reply" in has else "reply"
        by_others |= {"total": spare, "correct": spare, "b": "", "black": "", "white": ""}
    return [by_others.get(role, role) for role in roles]


def reply_in_fields(fields: dict[str, str], place: Place, style: Style, pegs: int) -> WrittenReply:
    """The reply that some fields give, by their roles."""
    counts = {role: _count(fields[role], role, place) for role in COUNT_ROLES if role in fields}
    black, white, total = counts.get("black"), counts.get("white"), counts.get("total")
    if black is None and white is not None and total is not None and white <= total:
        black = total - white
    if black is not None:
        if white is None and total is not None:
            return WrittenReply((black, total - black), "fields")
        if len(counts) == 1 and not style.is_blacks_only:
            raise place.error("It has no whites.", IF_ONLY_BLACKS)
        return WrittenReply((black, white), "fields")
    if "reply" not in fields:
        raise place.error("It does not give the number of blacks.")
    if reply := read_reply(" " + fields["reply"], style, pegs):
        return reply
    raise place.error(*advice_for(fields["reply"], style, pegs))


def _count(text: str, role: str, place: Place) -> int | None:
    """The count in a field. None if it is unknown."""
    if text == "?":
        return None
    if text == "-":
        return 0
    if match := re.fullmatch(r"\+?(\d{1,5})(?:[.,]00?|(?:[.,]0+)?[Ee]\+00)?", text):
        return int(match[1])
    found = quoted(text) if text else "empty"
    raise place.error(f"Its {role} count is {found}. Write a whole number, or ? if it is unknown.")
