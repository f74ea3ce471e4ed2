"""Turns with named fields: the columns of a table, or the keys of a JSON object."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.entries import Place
from pegwise.formats.transcripts.refusals import ONLY_BLACKS, advice_for
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.said import Said
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import kinds_in
from pegwise.formats.transcripts.vocabulary import phrases_of

_BY_KIND = {
    **dict.fromkeys("kKel", "black"),
    **dict.fromkeys("wWx", "white"),
    **{"L": "either", "P": "prompt", "R": "reply"},
}


@cache
def _field_names() -> dict[str, str]:
    names = {
        name.replace(" ", ""): heading.removeprefix("field ")
        for heading, names in phrases_of("en").items()
        if heading.startswith("field ")
        for name in names
    }
    return names | dict.fromkeys(["#", "turn#", "guess#", "round#"], "turn")


@lru_cache(maxsize=1024)
def _role(name: str) -> str:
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
    """A name in the words of free text, in any language."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name[:80])
    kinds = re.sub("[T&/,]|t(?=.*[ex])", "", kinds_in(spaced))
    is_a_name = re.fullmatch(r"[^\W\d]+(?:[ '-][^\W\d]+)*", name.strip())
    return _BY_KIND.get(kinds, "") if is_a_name and len(name.encode()) > 1 else ""


def roles_of(names: Sequence[str], style: Style) -> list[str] | None:
    """What each field holds ("" for nothing of use), or None unless they can make a turn."""
    return _roles_of(tuple(names), style)


@lru_cache(maxsize=64)
def _roles_of(names: tuple[str, ...], style: Style) -> list[str] | None:
    roles = [_role(name) for name in names]
    if not _make_a_turn(_settled(roles, names, style)):
        roles = [role or _role_in_words(name) for role, name in zip(roles, names, strict=True)]
        if not {"guess", "peg", "either"} & set(roles):
            roles = ["guess" if role == "prompt" else role for role in roles]
    roles = _settled(roles, names, style)
    return roles if _make_a_turn(roles) else None


def _make_a_turn(roles: Sequence[str]) -> bool:
    return bool({"guess", "peg"} & set(roles) and {"black", "white", "reply"} & set(roles))


def _settled(roles: Sequence[str], names: Sequence[str], style: Style) -> list[str]:
    """Some names take their role from the others."""
    roles = list(roles)
    for mark, role in zip(style.marks or (), ("black", "white"), strict=False):
        for at, name in enumerate(names):
            if name.strip().casefold() in (mark, mark + "s"):
                roles[at] = role
    has = set(roles)
    settled = {
        "either": "turn" if has & {"guess", "peg"} else "guess",
        "correct": "black" if style.order == "black" else "total" if "black" in has else "",
        "b": "black" if "white" in has else "white" if "black" in has else "",
    }
    if not style.feedback.tells_blacks:
        spare = "" if "reply" in has else "reply"
        settled |= {"total": spare, "correct": spare, "b": "", "black": "", "white": ""}
    return [(settled | {"prompt": ""}).get(role, role) for role in roles]


def said_in(fields: dict[str, str], place: Place, style: Style, pegs: int) -> Said:
    """The reply that some fields give, by their roles."""
    counts = {}
    for role in ("black", "white", "total"):
        if role in fields:
            counts[role] = _count(fields[role], role, place)
    black, white, total = counts.get("black"), counts.get("white"), counts.get("total")
    if black is None and white is not None and total is not None and white <= total:
        black = total - white
    if black is not None:
        if white is None and total is not None:
            return Said((black, total - black), "fields")
        if len(counts) == 1 and style.order != "black":
            raise place.error("It has no whites.", ONLY_BLACKS)
        return Said((black, white), "fields")
    if "reply" not in fields:
        raise place.error("It does not give the number of blacks.")
    if said := read_reply(" " + fields["reply"], style, pegs):
        return said
    raise place.error(*advice_for(fields["reply"], style, pegs))


def _count(text: str, role: str, place: Place) -> int | None:
    if text == "?":
        return None
    if text == "-":
        return 0
    if match := re.fullmatch(r"\+?(\d{1,5})(?:[.,]00?|(?:[.,]0+)?[Ee]\+00)?", text):
        return int(match[1])
    found = quoted(text) if text else "empty"
    raise place.error(f"Its {role} count is {found}. Write a whole number, or ? if it is unknown.")
