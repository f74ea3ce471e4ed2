"""Settles the replies that could mean two things, by the way the other turns are written."""

from collections.abc import Sequence

from pegwise.core.cures import Cure
from pegwise.core.errors import TranscriptError
from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.entries import Entry, Note, Reading, refusal
from pegwise.formats.transcripts.refusals import ONLY_BLACKS
from pegwise.formats.transcripts.replies.said import LONE_ZERO, Doubt
from pegwise.formats.transcripts.replies.style import Style

_SENSES = {"exact": "the blacks", "near": "the whites", "total": "the total"}


def settled(reading: Reading, style: Style) -> Reading:
    entries = reading.entries
    doubts = [entry.said.doubt for entry in entries if entry.said.doubt]
    if all(len(doubt.senses) == 1 for doubt in doubts):
        return reading
    shown = {(doubt.word, doubt.senses[0][0]) for doubt in doubts if len(doubt.senses) == 1}
    leaves_zeros_out = any(entry.said.notation in ("signs", "marks") for entry in entries)
    result, notes = list[Entry](), dict[str, Note]()
    for at, entry in enumerate(entries):
        doubt = entry.said.doubt
        if doubt is LONE_ZERO and not leaves_zeros_out:
            problem = "Its reply is one number, or a dash. Give blacks and whites."
            raise _refusal(entry.place.error(problem, ONLY_BLACKS), entries, at, style)
        if doubt and len({reply for _, reply in doubt.senses}) > 1:
            if not (sense := _sense_of(doubt, shown, style) or doubt.usual):
                raise _refusal(_two_senses(entry, doubt), entries, at, style)
            if (doubt.word, sense) not in shown and doubt.names:
                notes[sense] = f"{quoted(doubt.text)} is taken to count {_SENSES[sense]}."
            entry = entry._replace(said=entry.said._replace(reply=dict(doubt.senses)[sense]))
        result.append(entry)
    return Reading(result, [*reading.notes, *notes.values()])


def _sense_of(doubt: Doubt, shown: set[tuple[str, str]], style: Style) -> str:
    senses = [sense for sense, _ in doubt.senses if (doubt.word, sense) in shown]
    if not senses and doubt.word == "B" and style.order == "black":
        return "exact"
    return senses[0] if len(senses) == 1 else ""


def _two_senses(entry: Entry, doubt: Doubt) -> TranscriptError:
    if doubt.word == "B":
        count = entry.said.pair[0]
        return entry.place.error(
            f"{count}B may mean blacks, as in 1B2W, or whites, as in 1A2B. Write both "
            f"halves: {count}B0W or 0A{count}B."
        )
    half = _SENSES[doubt.senses[1][0]]
    both = " or ".join(f"{black}A{white}B" for _, (black, white) in doubt.senses[::-1])
    by_marks = Cure(f"For {half} throughout, use {{}}.", "marks", doubt.names)
    return entry.place.error(
        f"{quoted(doubt.text)} may mean {half} or the total. Write {both}.",
        *[by_marks] * (" " not in doubt.names),
        Cure("For the total throughout, use {}.", "reply", "total-black"),
    )


def _refusal(
    error: TranscriptError, entries: Sequence[Entry], at: int, style: Style
) -> TranscriptError:
    is_sure = [not (doubt := entry.said.doubt) or len(doubt.senses) == 1 for entry in entries]
    turns = [(e.code, e.said if sure else None) for e, sure in zip(entries, is_sure, strict=True)]
    return refusal(error, turns, style, at)
