"""Resolves the replies that could mean two things, by the way the other turns are written."""

from pegwise.core.cures import Cure
from pegwise.core.errors import TranscriptError
from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.found import FoundTurn, Note, Reading, Refusal
from pegwise.formats.transcripts.replies.named_feedback import IF_ONLY_BLACKS
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.written import LONE_ZERO, Doubt

_SENSES = {"exact": "the blacks", "near": "the whites", "total": "the total"}


def resolve_doubts(reading: Reading | Refusal, style: Style) -> Reading | Refusal:
    """The reading with one sense for each reply: the one that other turns show, or the usual."""
    if isinstance(reading, Refusal):
        return reading
    doubts = [turn.reply.doubt for turn in reading.turns if turn.reply.doubt]
    if all(len(doubt.senses) == 1 for doubt in doubts):
        return reading
    shown = {(doubt.word, doubt.senses[0][0]) for doubt in doubts if len(doubt.senses) == 1}
    leaves_zeros_out = any(turn.reply.notation in ("signs", "marks") for turn in reading.turns)
    sure = [(turn.code, turn.reply if turn.reply.is_sure else None) for turn in reading.turns]
    turns, notes = list[FoundTurn](), dict[str, Note]()
    for at, turn in enumerate(reading.turns):
        doubt = turn.reply.doubt
        if doubt is LONE_ZERO and not leaves_zeros_out:
            problem = "Its reply is one number, or a dash. Give blacks and whites."
            return Refusal(turn.place.error(problem, IF_ONLY_BLACKS), sure, at, style)
        if doubt and len({reply for _, reply in doubt.senses}) > 1:
            if not (sense := _sense_of(doubt, shown, style) or doubt.usual):
                return Refusal(_two_senses(turn, doubt), sure, at, style)
            if (doubt.word, sense) not in shown and doubt.names:
                notes[sense] = f"{quoted(doubt.text)} is taken to count {_SENSES[sense]}."
            turn = turn._replace(reply=turn.reply._replace(value=dict(doubt.senses)[sense]))
        turns.append(turn)
    return reading._replace(turns=turns, notes=[*reading.notes, *notes.values()])


def _sense_of(doubt: Doubt, shown: set[tuple[str, str]], style: Style) -> str:
    """The one sense that other turns show for the word. It is empty if they show none, or two."""
    senses = [sense for sense, _ in doubt.senses if (doubt.word, sense) in shown]
    if not senses and doubt.word == "B" and style.is_blacks_only:
        return "exact"
    return senses[0] if len(senses) == 1 else ""


def _two_senses(turn: FoundTurn, doubt: Doubt) -> TranscriptError:
    """The error for a reply whose sense nothing shows."""
    if doubt.word == "B":
        count = turn.reply.pair[0]
        return turn.place.error(
            f"{count}B may mean blacks, as in 1B2W, or whites, as in 1A2B. Write both "
            f"halves: {count}B0W or 0A{count}B."
        )
    half = _SENSES[doubt.senses[1][0]]
    both = " or ".join(f"{black}A{white}B" for _, (black, white) in doubt.senses[::-1])
    cures = [Cure("For the total throughout, use {}.", "reply", "total-black")]
    if " " not in doubt.names:
        cures.insert(0, Cure(f"For {half} throughout, use {{}}.", "marks", doubt.names))
    problem = f"{quoted(doubt.text)} may mean {half} or the total. Write {both}."
    return turn.place.error(problem, *cures)
