"""The errors for a text that is no game, each with the cures that fit."""

import re
from collections.abc import Sequence

from pegwise.core.cures import Cure
from pegwise.core.errors import TranscriptError
from pegwise.core.grammar import counted
from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.found import Place
from pegwise.formats.transcripts.guesses import GuessShape, bare_code, first_word, symbol_pattern
from pegwise.formats.transcripts.plain import FoundGuess, label_pattern
from pegwise.formats.transcripts.prose.pairing import ProseTurn
from pegwise.formats.transcripts.prose.scanner import Aside
from pegwise.formats.transcripts.replies.any_feedback import advice_for, longest_reply, read_reply
from pegwise.formats.transcripts.replies.kinds import Kind
from pegwise.formats.transcripts.replies.peg_marks import SQUARE_ROW
from pegwise.formats.transcripts.replies.shapes import OWN_WORDS, Advice
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import meaning_of
from pegwise.records.turns import MAX_TURNS

_PLAIN_TURN = Cure("Write each turn as in '1234 1 2'.")
_REMARK = Cure("If it is a remark, start it with #.")
_GUESS_AND_ROW = Cure("Write each in capitals before its row, as in 'CRANE ⬛🟨⬛⬛🟩'.")
_WORD_LIST = Cure("Put them in a file of their own, and give that as {}.", "words")
_OTHER_SYMBOLS = Cure("For other symbols, list them with {}.", "symbols")
_NOT_ALPHANUMERIC = "Its guess is not made of letters or digits.", _OTHER_SYMBOLS


def unread(turn: ProseTurn, aside: Aside, shape: GuessShape, style: Style) -> TranscriptError:
    """The error for a passage that could be, or could change, the reply to a guess."""
    if aside.starts_line and (fault := misshapen_guess(aside, shape, style)):
        return fault
    if turn.reply and not aside.passage.reply_tokens:
        problem = f"{quoted(aside.text.strip(' ,;'))} could change the reply to {turn.guess.code}."
        cures = [OWN_WORDS] if aside.passage.counts_something else []
        return aside.place.error(problem, *cures, _REMARK)
    cures = [_REMARK] if aside.passage.is_wordy and not aside.passage.reply_tokens else []
    return aside.place.error(*advice_for(aside.text, style, shape.pegs), *cures)


def no_reply(
    turns: Sequence[ProseTurn], at: int, shape: GuessShape, style: Style
) -> TranscriptError:
    """The error for a guess that has no reply."""
    guess = turns[at].guess
    unanswered = next((n for n, other in enumerate(turns) if other.reply), 0)
    if unanswered > max(at, 2) and bare_code(guess.code).isalpha():
        return guess.place.error("These words have no replies, and look like a list.", _WORD_LIST)
    problem, *cures = advice_for("", style, shape.pegs)
    if guess.place.text.strip(" ,;").split(",")[0] != guess.code:
        cures.append(_REMARK)
    elif guess.code.isdigit() and shape.pegs > 4:
        cures.append(Cure("If its last digits are the reply, give {}.", "pegs"))
    return guess.place.error(problem.replace("It", quoted(guess.code)), *cures)


def no_guess(aside: Aside) -> TranscriptError:
    """The error for a reply that has no guess."""
    if SQUARE_ROW.search(aside.text):
        problem = "These squares have no guess. A shared grid leaves the guesses out."
        if any(map(str.isalpha, aside.place.text)):
            problem = "No guess stands out beside these squares."
        return aside.place.error(problem, _GUESS_AND_ROW)
    return aside.place.error("This reply has no guess.", Cure("Add its guess."), _REMARK)


def only_a_heading(place: Place) -> TranscriptError:
    """The error for the heading of a shared result with nothing under it."""
    return place.error("It heads a shared result, and no guess is found with it.", _GUESS_AND_ROW)


def half_understood(aside: Aside) -> TranscriptError:
    """The error for a passage that is only like a reply."""
    problem = "It could be a reply or a part of one, and is not understood."
    return aside.place.error(problem, _REMARK)


def an_example(aside: Aside, guess: FoundGuess) -> TranscriptError:
    """The error for a guess after "for example"."""
    return aside.place.error(f"{guess.code} may be an example, and no turn.", _REMARK)


def odd_peg(aside: Aside, word: str) -> TranscriptError:
    """The error for a word that may be one more peg of a guess."""
    return aside.place.error(
        f"{quoted(word)} stands with the guess, and does not fit in it.",
        Cure("Check the colours of each guess, or list them with {}.", "symbols"),
    )


def miscounted(aside: Aside, count: int) -> TranscriptError:
    """The error for a first number that is not the count of the turns."""
    return aside.place.error(f"If it counts the turns, it is wrong: there are {count}.", _REMARK)


def second_game(guess: FoundGuess) -> TranscriptError:
    """The error for a turn after the game is over."""
    return guess.place.error("A second game starts here.", Cure("Give one at a time."))


def out_of_order(guess: FoundGuess, label: int, last: int) -> TranscriptError:
    """The error for a label that is no higher than the one before."""
    second = " A second game may start here." if label <= 1 else ""
    cure = Cure("Give one game, with its turns in the order of play.")
    return guess.place.error(f"Its label {label} comes after {last}.{second}", cure)


def no_turns(asides: Sequence[Aside], shape: GuessShape, style: Style) -> TranscriptError:
    """The error for prose in which no guess of this shape is found."""
    for aside in asides[:MAX_TURNS]:
        if fault := misshapen_guess(aside, shape, style):
            return fault
        if aside.reply_kinds == Kind.ROW:
            return no_guess(aside)
    assert asides  # the lines are neither blank nor comments
    first = next((aside for aside in asides if aside.reply_kinds), asides[0])
    word = first_word(first.text.strip())
    flaw = _is_like_a_guess([word], shape) and _flaw(first.text.strip(), shape)
    problem = f"No guess of {counted(shape.pegs, 'peg')} is found, here or elsewhere."
    return first.place.error(*(flaw or (problem, _PLAIN_TURN)))


def nothing_like_a_turn(place: Place) -> TranscriptError:
    """The error for a text that suggests no peg count."""
    word = first_word(place.text.strip())
    if word and not any(map(str.isalnum, word)):
        return place.error(*_NOT_ALPHANUMERIC)
    return place.error("No guess is found, here or elsewhere.", _PLAIN_TURN)


def misshapen_guess(aside: Aside, shape: GuessShape, style: Style) -> TranscriptError | None:
    """The error for a passage that is a turn but for its guess, and else None."""
    if not aside.starts_line or aside.leads:
        return None
    text = re.sub(r"^#\d+\W+", "", aside.text[: longest_reply(shape.pegs)].split(";")[0].strip())
    label = label_pattern().match(text)
    if label and not label[3] and len(label[2] or "") < 3:
        text = text[label.end() :]
    if read_reply(text, style, shape.pegs):
        return None
    gaps = [gap.start() for gap in re.finditer(r"[\s:,]+", text)][: 2 * shape.pegs + 2]
    end = next((end for end in gaps if _is_a_reply(text[end:], style, shape.pegs)), 0)
    words = re.findall(r"[^\s,:()\[\]{}\"'`*|>]+", text[:end])
    if not words or not _is_like_a_guess(words, shape):
        return None
    flaw = _flaw(" ".join(words), shape)
    if flaw and not shape.given_pegs and SQUARE_ROW.search(text):
        # The number of pegs was taken from the squares, which may be what is wrong.
        return aside.place.error(*flaw, Cure("Check that it has a square for each peg."))
    return aside.place.error(*flaw) if flaw else None


def _is_a_reply(text: str, style: Style, pegs: int) -> bool:
    return bool(read_reply(text, style, pegs) and text.strip(" -_:"))


def _is_like_a_guess(words: Sequence[str], shape: GuessShape) -> bool:
    """Whether the words could be a misspelt code: they are no known word, and no sentence."""
    symbol = re.compile(symbol_pattern(shape), re.IGNORECASE)
    if len(words) > 1:
        known = [word for word in words if symbol.fullmatch(word)]
        return 2 * len(known) >= len(words) or all(len(word) == 1 for word in words)
    is_prose = words[0].isalpha() and (words[0].istitle() or meaning_of(words[0]))
    return not is_prose or bool(symbol.fullmatch(words[0]))


def _flaw(code: str, shape: GuessShape) -> Advice | None:
    """What is wrong with the code, if anything."""
    words, has_words = code.split(), any(len(symbol) > 1 for symbol in shape.alphabet)
    is_spaced = has_words or (len(words) > 1 and len(words[0]) == 1)
    symbols = words if is_spaced else list(first_word(code))
    if not shape.symbols and not is_spaced and not "".join(symbols).isalnum():
        return _NOT_ALPHANUMERIC if symbols else None
    for symbol in symbols[: shape.pegs + 1]:
        if shape.symbols and not re.fullmatch(symbol_pattern(shape), symbol, re.IGNORECASE):
            if names := [name for name in shape.named if name.startswith(symbol.lower())]:
                return (f"{quoted(symbol)} could be {' or '.join(names)}. Type more of it.",)
            listed = quoted(" ".join(shape.named or shape.symbols))
            problem = f"The guess holds {quoted(symbol)}, which is not one of the symbols {listed}."
            return problem, _OTHER_SYMBOLS
    if symbols and len(symbols) != shape.pegs:
        written = quoted(" ".join(symbols) if is_spaced else "".join(symbols))
        return (f"The guess {written} has {counted(len(symbols), 'peg')}, not {shape.pegs}.",)
    return None
