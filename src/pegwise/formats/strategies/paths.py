"""Alex Selby's form: a line for each secret, as in `crane BYBBG1 horse GGGGG2`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pegwise.core.cures import Cure
from pegwise.core.errors import Caution, CodeError, StrategyError
from pegwise.core.feedback import ABSENT, RIGHT, AnyReply
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.formats.strategies.branches import reply_in
from pegwise.formats.strategies.drafts import Draft, finished
from pegwise.formats.strategies.figures import Figures, working_figures
from pegwise.formats.strategies.outline import is_outline
from pegwise.formats.strategies.plain_text import as_one_word, is_word_game, place_in, without_signs
from pegwise.records.strategy import MAX_DEPTH, NO_REPLY, Node, Strategy, too_deep
from pegwise.records.transcript import Transcript, clues_of

_WIN = "win"  # no reply will do: under totals, an anagram earns the same

_WORD = re.compile(r"\S+")
_MARKS = re.compile(r"([GYB-]++)(\d{1,4})", re.IGNORECASE | re.ASCII)
_COUNTS = re.compile(rf"({_WIN}|[\d,?-]++)/(\d{{1,4}})", re.IGNORECASE | re.ASCII)
_START = re.compile(r"\s*+\S++\s++(\S++)")

_COMMAS_AT_AN_EDGE = re.compile(r"(?<!\S),++|(?<!,),++(?!\S)")
_COMMA_IN_NO_PAIR = re.compile(r"(?<!\d),|,(?![\d?-]++/\d)")


class _Step(NamedTuple):
    guess: str | None  # None where it is shared with the line above
    reply: AnyReply
    turn: int
    at: int


def is_paths(text: str) -> bool:
    start = _START.match(text)
    return bool(start and (_MARKS.fullmatch(start[1]) or _COUNTS.fullmatch(start[1])))


def without_separators(text: str, rules: Rules) -> str:
    """The text with blanks between a spreadsheet's cells. A reply or a guess keeps its commas."""
    text = without_signs(text, ";", rules)
    if spelling(rules).separator and rules.pegs > 1:
        return _COMMAS_AT_AN_EDGE.sub(lambda commas: " " * len(commas[0]), text)
    return (
        _COMMA_IN_NO_PAIR.sub(" ", text)
        if feedback_of(rules).tells_whites
        else text.replace(",", " ")
    )


def check_paths(rules: Rules) -> None:
    for symbol in spelling(rules).symbols:
        # A file that starts with a bracket is taken for json or braces, and "turn1" for an outline.
        is_a_lookalike = rules.pegs == 1 and (_label_in(symbol, rules) or is_outline(f"{symbol} "))
        if set(symbol) & set("/#[{") or is_a_lookalike:
            raise StrategyError(
                f"The paths format cannot hold the symbol {quoted(symbol)}. Use json or outline."
            )


def write_paths(strategy: Strategy) -> str:
    rules = strategy.rules
    is_lower = is_word_game(rules)

    def word(guess: str) -> str:
        return as_one_word(guess, rules).lower() if is_lower else as_one_word(guess, rules)

    def lines(node: Figures, start: str) -> Iterator[str]:
        start += word(node.guess) + " "
        branches: list[tuple[str, Figures | None]]
        branches = [(_label(child.reply, node.turn, rules), child) for child in node.children]
        if node.wins:
            branches.append((_label(_WIN, node.turn, rules), None))
        if feedback_of(rules).tells_marks:
            branches.sort(key=lambda branch: branch[0])
        for label, child in branches:
            yield from lines(child, f"{start}{label} ") if child else [f"{start}{label}\n"]
            start = " " * len(start)

    earlier = "".join(
        f"{word(spelling(rules).write(guess))} {_label(reply, turn, rules)} "
        for turn, (guess, reply, _) in enumerate(clues_of(Transcript(rules, strategy.after)), 1)
    )
    return "".join(lines(working_figures(strategy, "paths"), earlier))


def _label(reply: AnyReply, turn: int, rules: Rules) -> str:
    feedback = feedback_of(rules)
    if feedback.tells_marks:
        marks = RIGHT * rules.pegs if reply == _WIN else feedback.marks(reply)
        return f"{marks.replace(ABSENT, 'B')}{turn}"
    return f"{_WIN if reply == _WIN else feedback.write(reply)}/{turn}"


def _label_in(word: str, rules: Rules) -> re.Match[str] | None:
    """The reply and the turn, unless the word is a guess: marks with a turn are longer."""
    if not feedback_of(rules).tells_marks:
        return _COUNTS.fullmatch(word)
    match = _MARKS.fullmatch(word)
    return match if match and len(match[1]) == rules.pegs else None


def read_paths(text: str, before: Transcript) -> tuple[Node, list[Caution]]:
    """The turn numbers give the shape, so indents and line breaks are ignored."""
    rules = before.rules
    check_paths(rules)
    top: dict[AnyReply, Draft] = {}
    line: list[tuple[Draft, AnyReply]] = []  # each guess so far, with its reply
    for guess, reply, turn, at in _own_steps(text, before):
        depth = turn - len(before.turns) - 1
        if depth >= MAX_DEPTH:
            raise too_deep()
        if guess is None and depth < len(line):
            node = line[depth][0]
        elif guess is None or depth > len(line) or (depth and line[depth - 1][1] == _WIN):
            if line:
                raise _fault(text, at, f"Turn {turn} does not follow from the line above.")
            cause = f"The first guess must be on turn {len(before.turns) + 1}."
            cure = Cure(
                "If the strategy starts mid-game, give the turns before it with {}.", "after"
            )
            raise _fault(text, at, cause, cure)
        else:
            branches, key = (
                (line[depth - 1][0].next, line[depth - 1][1]) if depth else (top, NO_REPLY)
            )
            node = branches.setdefault(key, Draft(guess, {}))
            if node.guess != guess:
                cause = f"An earlier line plays {quoted(node.guess)} here, not {quoted(guess)}."
                raise _fault(text, at, cause)
        line[depth:] = [(node, reply)]
    return finished(top[NO_REPLY], before)


def _own_steps(text: str, before: Transcript) -> Iterator[_Step]:
    """The steps after the given turns. Every line runs turn by turn to a win."""
    rules, clues = before.rules, clues_of(before)
    due = None  # the turn that the line must go on with
    for step in _steps(text, before):
        if due and (step.guess is None or step.turn != due):
            raise _fault(text, step.at, f"Expected the guess of turn {due}.")
        due = None if step.reply == _WIN else step.turn + 1
        if step.turn > len(clues):
            yield step
            continue
        guess, reply, _ = clues[step.turn - 1]
        if step.guess not in (None, spelling(rules).write(guess)) or step.reply != reply:
            raise _fault(text, step.at, f"Turn {step.turn} is not the one that was given.")
    if due:
        cause = f"Expected the guess of turn {due}, but the text is cut short."
        raise _fault(text, len(text.rstrip()), cause)


def _steps(text: str, before: Transcript) -> Iterator[_Step]:
    rules = before.rules
    speller, feedback = spelling(rules), feedback_of(rules)
    words = _WORD.finditer(text)
    for first in words:
        guess, at = None, first.start()
        if not (label := _label_in(first[0], rules)):
            try:
                guess = speller.write(speller.read(first[0]))
            except CodeError as error:
                raise _fault(text, at, str(error)) from None
            second = next(words, None)
            if not (second and (label := _label_in(second[0], rules))):
                raise _no_label(text, second, rules)
        told, turn = label[1].upper().replace("B", ABSENT), int(label[2])
        if turn <= len(before.turns):
            reply = feedback.read(told, rules.pegs)  # its whites may be unknown
        else:
            reply = _WIN if told == _WIN.upper() else reply_in(told, feedback, rules.pegs)
            if reply is not None and reply != _WIN and feedback.shows_win(reply, rules.pegs):
                reply = _WIN
        if reply is None or not turn:
            cause = f"{quoted(label[0])} is no reply and turn under these rules: {rules}."
            raise _fault(text, at, cause)
        yield _Step(guess, reply, turn, at)


def _no_label(text: str, word: re.Match[str] | None, rules: Rules) -> StrategyError:
    feedback, pegs = feedback_of(rules), range(rules.pegs)
    sample = _label(feedback.score(pegs, [0] * rules.pegs), 2, rules)
    wanted = f"Expected a reply with its turn, like {quoted(sample)}"
    if word is None:
        return _fault(text, len(text.rstrip()), f"{wanted}, but the text is cut short.")
    needs_marks = not feedback.tells_marks and _MARKS.fullmatch(word[0])
    cures = [Cure("Marks need {}.", "feedback", "positions")] if needs_marks else []
    return _fault(text, word.start(), f"{wanted}, not {quoted(word[0])}.", *cures)


def _fault(text: str, at: int, cause: str, *cures: Cure) -> StrategyError:
    return StrategyError(f"{place_in(text, at)}: {cause}", *cures)
