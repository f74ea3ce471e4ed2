"""A guess with a colour after each letter: s<red> l<green>, S(gray) L(green) or S⬛ L🟩."""

import re

from pegwise.formats.transcripts.replies.peg_marks import SQUARES, read_peg_marks, write_peg_marks
from pegwise.formats.transcripts.vocabulary import phrases_of

_ABSENT = phrases_of("en")["mark absent in a tag"]
_WORDS = "|".join("|".join(words) for name, words in phrases_of("en").items() if "mark " in name)
_SIGN = rf"[^\w\n;{SQUARES}]"
_TAG = rf"\b(\w){_SIGN}{{0,4}}(\b(?:{_WORDS})\b|[{SQUARES}]|(?<=[<(\[])[a-z]+(?=[>)\]]))[>)\]]?"
_GAP = rf"(?P<gap>{_SIGN}{{0,5}}|,?\r?\n{_SIGN}{{0,9}})"
_TAGS = rf"(?i){_TAG}{_GAP}{_TAG}(?:(?P=gap){_TAG})++(?P<untagged>(?=(?P=gap)[a-z]\b))?"


def with_tags_as_rows(text: str) -> str:
    """The text with a turn such as "SLATE ⬛🟩⬛⬛⬛" for each tagged guess, on the same line."""
    return re.sub(_TAGS, _as_a_turn, text)


def _as_a_turn(run: re.Match[str]) -> str:
    """The turn that a run of tagged letters is."""
    letters, tags = zip(*re.findall(_TAG, run[0].lower()), strict=True)
    if len(set(tags)) == len(tags):
        return run[0]  # a legend: G green, Y yellow, X gray
    marks = "".join(read_peg_marks("gray" if tag in _ABSENT else tag, None) or "" for tag in tags)
    guess, before = "".join(letters), run.string[max(0, run.start() - 200) : run.start()]
    is_a_field = re.search(rf"(?is)\b{guess}\b.*[\"',;|\t] ?\Z", before)  # beside that of the guess
    # A row with no guess is refused, and so nothing that is half understood is passed over.
    is_whole = len(marks) == len(tags) and run["untagged"] is None
    start = f"{guess.upper()} " if is_whole and not is_a_field else ""
    return start + write_peg_marks(marks, "squares") + "\n" * run[0].count("\n")
