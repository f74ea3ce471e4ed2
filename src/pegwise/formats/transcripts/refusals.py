"""Why a text is no game, and the cure that fits."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pegwise.core.cures import Cure
from pegwise.core.errors import TranscriptError, turns_found
from pegwise.core.grammar import counted
from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.entries import Place
from pegwise.formats.transcripts.guesses import Shape, bare, first_word, symbol_pattern
from pegwise.formats.transcripts.plain import Guess, label_pattern
from pegwise.formats.transcripts.prose.pairing import Pair
from pegwise.formats.transcripts.prose.scanner import Aside
from pegwise.formats.transcripts.replies.any_feedback import longest_reply, read_reply
from pegwise.formats.transcripts.replies.peg_marks import SQUARE_ROW, read_peg_marks
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import kinds_of, meaning_of, tokens_in
from pegwise.records.turns import MAX_TURNS

Advice = tuple[str, *tuple[Cure, ...]]

ONLY_BLACKS = Cure("If only blacks were told, use {}.", "reply", "black")
MARK_FOR_EACH_PEG = Cure("For a mark on each peg in its place, use {}.", "feedback", "positions")
_OTHER_FEEDBACK = Cure("For other kinds of reply, see {}.", "feedback")
_OWN_MARKS = Cure("If it has one mark per peg, name the exact and the near with {}.", "marks")
_OWN_WORDS = Cure("Name the words for exact and for near with {}.", "marks")
_REWRITE = Cure("Write blacks and whites, as in '1 2'.")
_PLAIN_TURN = Cure("Write each turn as in '1234 1 2'.")
_REMARK = Cure("If it is a remark, start it with #.")
_GUESS_AND_ROW = Cure("Write each in capitals before its row, as in 'CRANE ⬛🟨⬛⬛🟩'.")
_WORD_LIST = Cure("Put them in a file of their own, and give that as {}.", "words")
_OTHER_SYMBOLS = Cure("For other symbols, list them with {}.", "symbols")
_NOT_ALPHANUMERIC = "Its guess is not made of letters or digits.", _OTHER_SYMBOLS


class Progress(NamedTuple):
    """Of two refusals, the one that got further says more."""

    understood: int
    has_guesses: bool
    line: int


def progress(error: TranscriptError) -> Progress:
    turns = turns_found(error)
    return Progress(sum(reply is not None for _, reply in turns), bool(turns), error._line or 0)


def advice_for(text: str, style: Style, pegs: int) -> Advice:
    """What is wrong with a reply that could not be read, and what to do."""
    reply = re.sub(r"^\s*-\s+(?=\S)", "", text[: 4 * longest_reply(pegs)]).strip(" \t,;:|=>→")
    tokens = [token for token in tokens_in(reply, style.marks) if token.kind not in "T&/:(),."]
    kinds, marks = kinds_of(tokens), read_peg_marks(reply, style.marks)
    unknown = f"The reply {quoted(reply)} is in no known notation." if reply else "It has no reply."
    if style.feedback.tells_marks:
        if marks:
            return (f"The reply {quoted(reply)} needs a mark for each of the {pegs} pegs.",)
        return unknown, Cure("Write G (right), Y (elsewhere) or - for each peg."), _OWN_MARKS
    if style.order == "black" and kinds == "nn":
        return (f"The reply {quoted(reply)} has two numbers, and only blacks are expected.",)
    if not style.feedback.tells_whites:
        return unknown, Cure(f"With {style.feedback.summary}, write one number.")
    if not reply:
        return unknown, Cure("Add the blacks and whites, as in '1234 1 2'.")
    if kinds in ("n", "nt", "ns"):
        one = f"The reply {quoted(reply)} is one number. Give blacks and whites."
        return one, ONLY_BLACKS, _OTHER_FEEDBACK
    if len(read_peg_marks(reply, None) or "") == pegs > 2:
        return unknown, MARK_FOR_EACH_PEG
    if re.fullmatch("(nu){1,2}|(u+n){1,2}|u[kKwW]n", kinds):
        return unknown, _OWN_WORDS
    odd = next((token.text for token in tokens if token.kind in "uh!"), None)
    if odd and len(tokens) > 2 and len(odd) > 1:
        return f"The reply {quoted(reply)} is not understood at {quoted(odd)}.", _REWRITE
    return (unknown, _OWN_MARKS) if set(kinds) <= set("u_+KWbk") else (unknown, _REWRITE)


def unread(pair: Pair, aside: Aside, shape: Shape, style: Style) -> TranscriptError:
    if aside.starts_line and (fault := misshapen_guess(aside, shape, style)):
        return fault
    if pair.said and not aside.passage.reply:
        problem = f"{quoted(aside.text.strip(' ,;'))} could change the reply to {pair.guess.code}."
        return aside.place.error(problem, *[_OWN_WORDS] * aside.passage.counts_something, _REMARK)
    cures = [_REMARK] * (not pair.said and not aside.passage.reply and aside.passage.is_wordy)
    return aside.place.error(*advice_for(aside.text, style, shape.pegs), *cures)


def no_reply(pairs: Sequence[Pair], at: int, shape: Shape, style: Style) -> TranscriptError:
    guess = pairs[at].guess
    unanswered = next((n for n, other in enumerate(pairs) if other.said), 0)
    if unanswered > max(at, 2) and bare(guess.code).isalpha():
        return guess.place.error("These words have no replies, and look like a list.", _WORD_LIST)
    problem, *cures = advice_for("", style, shape.pegs)
    if guess.place.text.strip(" ,;").split(",")[0] != guess.code:
        cures.append(_REMARK)
    elif guess.code.isdigit() and shape.pegs > 4:
        cures.append(Cure("If its last digits are the reply, give {}.", "pegs"))
    return guess.place.error(problem.replace("It", quoted(guess.code)), *cures)


def no_guess(aside: Aside) -> TranscriptError:
    if SQUARE_ROW.search(aside.text):
        problem = "These squares have no guess. A shared grid leaves the guesses out."
        if any(map(str.isalpha, aside.place.text)):
            problem = "No guess stands out beside these squares."
        return aside.place.error(problem, _GUESS_AND_ROW)
    return aside.place.error("This reply has no guess.", Cure("Add its guess."), _REMARK)


def only_a_heading(place: Place) -> TranscriptError:
    return place.error("It heads a shared result, and no guess is found with it.", _GUESS_AND_ROW)


def half_understood(aside: Aside) -> TranscriptError:
    problem = "It could be a reply or a part of one, and is not understood."
    return aside.place.error(problem, _REMARK)


def an_example(aside: Aside, guess: Guess) -> TranscriptError:
    return aside.place.error(f"{guess.code} may be an example, and no turn.", _REMARK)


def odd_peg(aside: Aside, word: str) -> TranscriptError:
    return aside.place.error(
        f"{quoted(word)} stands with the guess, and does not fit in it.",
        Cure("Check the colours of each guess, or list them with {}.", "symbols"),
    )


def miscounted(aside: Aside, count: int) -> TranscriptError:
    return aside.place.error(f"If it counts the turns, it is wrong: there are {count}.", _REMARK)


def second_game(guess: Guess) -> TranscriptError:
    return guess.place.error("A second game starts here.", Cure("Give one at a time."))


def out_of_order(guess: Guess, label: int, last: int) -> TranscriptError:
    second = " A second game may start here." * (label <= 1)
    cure = Cure("Give one game, with its turns in the order of play.")
    return guess.place.error(f"Its label {label} comes after {last}.{second}", cure)


def no_turns(asides: Sequence[Aside], shape: Shape, style: Style) -> TranscriptError:
    for aside in asides[:MAX_TURNS]:
        if fault := misshapen_guess(aside, shape, style):
            return fault
        if aside.reply_kinds == "m":
            return no_guess(aside)
    if not asides:
        return TranscriptError("There is no guess in the text.")
    first = next((aside for aside in asides if aside.reply_kinds), asides[0])
    word = first_word(first.text.strip())
    flaw = _is_like_a_guess([word], shape) and _flaw(first.text.strip(), shape)
    return first.place.error(*(flaw or _no_guess_in(shape)))


def _no_guess_in(shape: Shape) -> Advice:
    return f"No guess of {counted(shape.pegs, 'peg')} is found, here or elsewhere.", _PLAIN_TURN


def nothing_like_a_turn(place: Place) -> TranscriptError:
    word = first_word(place.text.strip())
    if word and not any(map(str.isalnum, word)):
        return place.error(*_NOT_ALPHANUMERIC)
    return place.error("No guess is found, here or elsewhere.", _PLAIN_TURN)


def misshapen_guess(aside: Aside, shape: Shape, style: Style) -> TranscriptError | None:
    """Whether the passage is a turn but for its guess."""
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
    return aside.place.error(*flaw) if flaw else None


def _is_a_reply(text: str, style: Style, pegs: int) -> bool:
    said = read_reply(text, style, pegs)
    return bool(said) and text.strip(" -_:") != ""


def _is_like_a_guess(words: Sequence[str], shape: Shape) -> bool:
    """A word of the language is no misspelt code, and nor is a sentence."""
    symbol = re.compile(symbol_pattern(shape), re.IGNORECASE)
    if len(words) > 1:
        known = [word for word in words if symbol.fullmatch(word)]
        return 2 * len(known) >= len(words) or all(len(word) == 1 for word in words)
    is_prose = words[0].isalpha() and (words[0].istitle() or meaning_of(words[0]))
    return not is_prose or bool(symbol.fullmatch(words[0]))


def _flaw(code: str, shape: Shape) -> Advice | None:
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
