"""Free text: on each line, a guess and its reply, or several of those."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from pegwise.core.errors import Cure, TranscriptError, counted, quoted
from pegwise.core.transcript import MAX_TURNS, too_many_turns
from pegwise.formats.transcripts.entries import Entry, Place
from pegwise.formats.transcripts.replies import Said, Style, advice_for, read_reply

LABEL_WORD = r"(?:guess|turn|try|attempt|round|row|move|step|clue|hint)"
_LABEL = re.compile(
    rf"(?:(?:{LABEL_WORD}\b[ #]*|#(?=\d+:))(?:(\d{{1,4}})(?:\s*[:.)=]|\s+-|(?=\s+\S+\s+\S))|[:=])?"
    r"|[(\[]?(\d{1,4})\s*[.):\]]|(?!0\d\d)(\d{1,4})[\s,;]+(?=\w\w)|[-*•>](?=\s))\s*",
    re.IGNORECASE,
)
_BREAK = re.compile(r"[;,]|$")
_GAP = re.compile(r"[\s;,]*")
_OPEN_BRACKET = re.compile(r"[\[({][^\[({\])}]*$")
_FIRST_WORD = re.compile(r"[\[({\"'`*]*([^\s,;:|=>()\[\]{}\"'`*.+/→-]*)")
_MAX_BREAKS = 12  # commas inside one reply


class Shape(NamedTuple):
    """What a guess looks like."""

    pegs: int
    symbols: tuple[str, ...] | None  # None: letters or digits
    blank: str | None


def read_lines(lines: Sequence[Place], pegs: int | None, shape: Shape, style: Style) -> list[Entry]:
    """Read the turns. With no peg count, exactly one count must make sense of the text."""
    if pegs is not None:
        return _read(lines, shape._replace(pegs=pegs), style)
    readings: dict[int, list[Entry]] = {}
    errors = []
    for count in _likely_pegs(lines[0].text.strip(), shape):
        if count == 1 and readings:
            break  # "1,2,3,4 1 2" is also two turns of a one-peg game, which nobody means
        try:
            readings[count] = _read(lines, shape._replace(pegs=count), style)
        except TranscriptError as error:
            errors.append(error)
    if len(readings) > 1:
        counts = " or ".join(map(str, sorted(readings)))
        raise lines[0].error(
            f"The codes could have {counts} pegs.", Cure("Say which with {}.", "pegs")
        )
    if not readings:
        raise errors[0] if errors else lines[0].error("It does not start with a guess.")
    return readings.popitem()[1]


def is_turn(place: Place, pegs: int | None, shape: Shape, style: Style) -> bool:
    try:
        return bool(read_lines([place], pegs, shape, style))
    except TranscriptError:
        return False


def starts_with_date(text: str) -> bool:
    """The date 2026-05-01 would also read as a guess and two counts."""
    return bool(re.match(r"\W*\d{4}[-/.]\d\d[-/.]\d\d\b", text))


def _likely_pegs(line: str, shape: Shape) -> list[int]:
    """Peg counts that the first line suggests, the likeliest first."""
    label = _LABEL.match(line)
    starts = [0]
    if label:
        is_likely_a_code = len(label[2] or label[3] or "") > 2
        starts.insert(is_likely_a_code, label.end())
    counts = []
    for start in starts:
        spaced = _spaced_run(shape).match(line, start)
        if spaced and (length := len(re.findall(r"[^\s,]+", spaced[1]))) > 1:
            counts += [length - 2, length, length - 1, *range(2, min(length, 33))]
        word = _first_word(line, start)
        compact = re.fullmatch(r"(\D+)\d.*", word)
        counts += [len(compact[1]), len(word)] if compact else [len(word)]
        if shape.symbols:
            counts += [len(word) - 2, 1]
    return sorted((count for count in dict.fromkeys(counts) if count > 0), key=lambda c: c == 1)


def _symbol_pattern(shape: Shape) -> str:
    if shape.symbols is None:
        return rf"(?:[^\W_]|{re.escape(shape.blank)})" if shape.blank else r"[^\W_]"
    symbols = sorted((*shape.symbols, *filter(None, [shape.blank])), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, symbols))})"


@lru_cache(maxsize=64)
def _spaced_run(shape: Shape) -> re.Pattern[str]:
    one = _symbol_pattern(shape) + r"(?![^\W_])"
    return re.compile(rf"[\[(]?\s*({one}(?:[\s,]+{one}){{0,10002}})", re.IGNORECASE)


@lru_cache(maxsize=64)
def _guess_pattern(shape: Shape) -> re.Pattern[str]:
    symbol = _symbol_pattern(shape)
    letters = [
        one for one in (*(shape.symbols or "A"), *filter(None, [shape.blank])) if len(one) == 1
    ]
    together = f"{symbol}{{{shape.pegs}}}"
    if shape.symbols and len(letters) < len(shape.symbols) + bool(shape.blank):
        together = (
            rf"[{re.escape(''.join(letters))}]{{{shape.pegs}}}(?![^\W_])" if letters else "(?!)"
        )
    spaced = rf"{symbol}(?:[\s,]+{symbol}){{{shape.pegs - 1}}}(?![^\W_])"
    # A bracket before a spaced guess must close after it, or part of it could pass for the reply.
    spaced = rf"(?P<open>[\[({{]\s*)?(?P<spaced>{spaced})(?(open)\s*[\])}}])"
    together = rf"[\[({{\"'`*]{{0,4}}?(?P<together>{together})(?:[\])}}\"'`*]+(?!\w))?"
    return re.compile(rf"[\"'`*]?{spaced}|{together}", re.IGNORECASE)


def _first_word(line: str, at: int) -> str:
    match = _FIRST_WORD.match(line, at)
    return match[1] if match else ""


def _read(lines: Sequence[Place], shape: Shape, style: Style) -> list[Entry]:
    pattern = _guess_pattern(shape)
    entries: list[Entry] = []
    last_label = -1
    for place in lines:
        line, at = place.text, 0
        while (at := _after_gap(line, at)) < len(line):
            label = _label_at(line, at, len(entries))
            labelled = label and _turn_at(line, label.end(), pattern, shape.pegs, style)
            # "682: 1 0" has no label, but the word of "Guess 1: ..." is no guess.
            is_worded = label and label[1] and (labelled or label[0].endswith(": "))
            turn = None if is_worded else _turn_at(line, at, pattern, shape.pegs, style)
            if not turn and label:
                turn, number = labelled, label[1] or label[2]
                if turn and number:
                    if int(number) <= last_label:
                        raise place.error(
                            f"Its label {number} comes after {last_label}. Give one game, with "
                            "its turns in the order of play."
                        )
                    last_label = int(number)
                if len(label[2] or "") <= 2:
                    at = label.end()
            if not turn:
                raise place.error(*_problem_at(line, at, shape, style))
            code, said, at = turn
            entries.append(Entry(place, code, said))
            if len(entries) > MAX_TURNS:
                raise too_many_turns()
    return entries


def _label_at(line: str, at: int, turns_so_far: int) -> re.Match[str] | None:
    label = _LABEL.match(line, at)
    # A bare number is a label only if it is the turn's own.
    return None if label and label[3] and int(label[3]) - turns_so_far not in (0, 1) else label


def _turn_at(
    line: str, at: int, pattern: re.Pattern[str], pegs: int, style: Style
) -> tuple[str, Said, int] | None:
    """The guess, the longest reply that follows it, and where that ends."""
    found = None
    for code, said, end in _readings_at(line, at, pattern, pegs, style):
        if said.is_whole:
            return code, said, end
        # In "ABC BW; BWB BB" the second guess could pass for more marks.
        if not found or not _starts_turn(line, _after_gap(line, found[2]), pattern, pegs, style):
            found = code, said, end
    return found


def _readings_at(
    line: str, at: int, pattern: re.Pattern[str], pegs: int, style: Style
) -> Iterator[tuple[str, Said, int]]:
    """The guess with each reply that could follow it, the shortest first."""
    if not (guess := pattern.match(line, at)):
        return
    start = guess.end()
    # A reply that touches its guess is one word from a digit on, or the guess is just too long.
    is_glued = line[start : start + 1].isalnum()
    for mark in islice(_BREAK.finditer(line, start), _MAX_BREAKS if pegs < _MAX_BREAKS else 32):
        if (end := mark.start()) - start > 300 + 8 * pegs:
            return
        text = line[start:end]
        if is_glued and not (text[0].isdigit() and text.rstrip().replace("?", "0").isalnum()):
            return
        if end < len(line) and _OPEN_BRACKET.search(text):
            continue  # in "0 cows; 2. [B, A, B]" the bracket opens the next guess
        if said := read_reply(text, style, pegs):
            yield guess["spaced"] or guess["together"], said, end


def _starts_turn(line: str, at: int, pattern: re.Pattern[str], pegs: int, style: Style) -> bool:
    return any(_readings_at(line, at, pattern, pegs, style))


def _after_gap(line: str, at: int) -> int:
    gap = _GAP.match(line, at)
    return gap.end() if gap else at


def _problem_at(line: str, at: int, shape: Shape, style: Style) -> tuple[str, *tuple[Cure, ...]]:
    """Why no turn starts here."""
    rest = line[at : at + 400 + 8 * shape.pegs].split(";")[0]
    word = _first_word(line, at)
    guess = _guess_pattern(shape).match(rest)
    has_words = shape.symbols and max(map(len, shape.symbols)) > 1
    names = re.match(r"[\[(]?[^\W\d_]{3,}[\s,]+([^\W\d_]{3,})[\s,]+\w", rest)
    if (
        names
        and not has_words
        and style.feedback.of_pair
        and not read_reply(names[1], style, shape.pegs)
    ):
        return (
            "It is no turn.",
            Cure("For colour names, list them with {}.", "symbols"),
            Cure("For a remark, start with #."),
        )
    if guess and not rest[guess.end() : guess.end() + 1].isalnum():
        if word.isdigit() and word == rest.split(",")[0].strip() and len(word) == shape.pegs > 2:
            return f"{quoted(word)} has no reply.", Cure(
                "If its last digits are the reply, give {}.", "pegs"
            )
        return advice_for(rest[guess.end() :], style, shape.pegs)
    symbols = (
        re.split(r"[\s,]+", rest.lstrip("[("))[: shape.pegs]
        if has_words or len(word) == 1
        else word[: shape.pegs]
    )
    for symbol in symbols:
        if shape.symbols and not re.fullmatch(_symbol_pattern(shape), symbol, re.IGNORECASE):
            listed = quoted(" ".join(shape.symbols))
            return (f"The guess holds {quoted(symbol)}, which is not one of the symbols {listed}.",)
    if not shape.symbols and not word.isalnum():
        return "Its guess is not made of letters or digits.", Cure(
            "List other symbols with {}.", "symbols"
        )
    if len(word) in (0, 1) or has_words:
        return (f"It needs a guess of {counted(shape.pegs, 'peg')} and then a reply.",)
    if len(word) > shape.pegs and word == rest.strip():
        return (f"{quoted(word)} is not a guess of {counted(shape.pegs, 'peg')} and a reply.",)
    return (f"The guess {quoted(word)} has {counted(len(word), 'peg')}, not {shape.pegs}.",)
