"""Turns with named fields: the columns of a table, or the keys of a JSON object."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pegwise.core.errors import quoted
from pegwise.formats.transcripts.entries import Place
from pegwise.formats.transcripts.replies import ONLY_BLACKS, Said, Style, advice_for, read_reply

_PLACE = "(place|position|spot)s?"
_ROLES = {
    "guess": r"(your|my)?(guess(es)?|code|combination)",
    "peg": r"(peg|position|pos|slot|digit|p|g)\d+",
    "black": rf"blacks?|bulls?|strikes?|hits?|exact|fermi|wellplaced|(right|correct){_PLACE}|[ash]",
    "white": rf"whites?|cows?|balls?|blows?|near|partial|pico|(mis|wrongly)placed|wrong{_PLACE}"
    r"|(right|correct)colou?rs?(only)?|[wc]",
    "b": r"b",
    "total": r"total|common|shared",
    "correct": r"correct",
    "reply": r"reply|result|feedback|score|response|answer|clue|hint|marks|pegs|pattern",
    "turn": r"turn|round|move|step|row|no|nr|#|index|(turn|guess|round)(no|nr|number|#)",
    "either": r"attempt|try|number",  # the guess, unless another field is
}


@lru_cache(maxsize=1024)
def _role(name: str) -> str:
    bare = re.sub(r"\(.*\)|[^\w#]|_", "", name.casefold())
    core = re.sub(r"^(numberof|num|n(?=blacks?|whites?))|(pegs?|count|matches)$", "", bare)
    for role, pattern in _ROLES.items():
        if re.fullmatch(pattern, bare) or re.fullmatch(pattern, core):
            return role
    return ""


def roles_of(names: Sequence[str], style: Style) -> list[str] | None:
    """What each field holds ("" for nothing of use), or None unless they can make a turn."""
    roles = [_role(name) for name in names]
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
    if not style.feedback.of_pair:
        spare = "" if "reply" in has else "reply"
        settled |= {"total": spare, "correct": spare, "b": "", "black": "", "white": ""}
    roles = [settled.get(role, role) for role in roles]
    has = set(roles)
    return roles if has & {"guess", "peg"} and has & {"black", "white", "reply"} else None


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
            return Said(black, total - black)
        if len(counts) == 1 and style.order != "black":
            raise place.error("It has no whites.", ONLY_BLACKS)
        return Said(black, white)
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
    if match := re.fullmatch(r"\+?(\d{1,5})(?:[.,]00?)?", text):
        return int(match[1])
    found = quoted(text) if text else "empty"
    raise place.error(f"Its {role} count is {found}. Write a whole number, or ? if it is unknown.")
