"""Reviews as text."""

from collections.abc import Iterator

from pegwise.cli.terminal.coaching import TIE, hanging
from pegwise.cli.terminal.output import styled, table_lines, width_of
from pegwise.coach.chances import likely_in_words
from pegwise.coach.review_results import (
    Review,
    ReviewedTurn,
    faults_in_words,
    key_to_figures,
    length_in_words,
    loss_figure,
    review_in_line,
)
from pegwise.core.grammar import counted, percentage
from pegwise.formats.transcripts.writer import as_typed
from pegwise.records.transcript import Transcript, written_turns

_ON_THE_LEFT = "Guess", "Reply", "Could win", "Best", "Skill"
_SPARE = "Bits", "Likely", "Left", "Could win", "Luck", "Skill", "Best"  # the first to go first
_COLORS = {"best": "green", "good": "green", "loose": "yellow"}  # any other skill is red


def print_review(review: Review, own_game: Transcript | None) -> None:
    """Print all of a review: the turns, what they left, the sum and Pegwise's own game."""
    paragraphs = [
        list(_table(review, list(enumerate(review.turns, 1)), None)),
        list(map(hanging, _what_was_left(review))),
        list(map(hanging, faults_in_words(list(enumerate(review.turns, 1))))),
        [
            f"{review_in_line(review)}.",
            *map(hanging, length_in_words(review)),
            *key_to_figures(review),
        ],
        list(_own_game(own_game, review.secret)) if own_game else [],
    ]
    print("\n\n".join("\n".join(lines) for lines in paragraphs if lines))


def review_lines(
    review: Review, most_rows: int | None = None, played: int = 0, width: int | None = None
) -> Iterator[str]:
    """A review in brief, for the end of a game: a table, the faults and a verdict.

    If the rows are limited, the costliest turns are shown. `played` may exceed the review.
    """
    costliest = sorted(enumerate(review.turns, 1), key=lambda pair: -pair[1].loss)[:most_rows]
    yield from _table(review, sorted(costliest, key=lambda pair: pair[0]), width)
    yield ""
    at_fault = [
        (number, turn) for number, turn in costliest if any(faults_in_words([(number, turn)]))
    ]
    if at_fault := at_fault[: None if most_rows is None else most_rows // 2]:
        yield from faults_in_words(sorted(at_fault, key=lambda pair: pair[0]))
        yield ""
    if played > len(review.turns):
        yield f"Only the first {len(review.turns)} of {played} guesses are reviewed."
    else:
        yield f"{review_in_line(review)}."
    yield from key_to_figures(review)


def _table(
    review: Review, turns: list[tuple[int, ReviewedTurn]], width: int | None
) -> Iterator[str]:
    """Some turns, each with its number. Spare columns are dropped until they fit the width."""
    is_weighted = bool(review.rules.weights)
    rows = [_cells(number, turn, is_weighted) for number, turn in turns]
    names = ["Turn", "Guess", "Reply", "Left", "Likely" if is_weighted else "Bits"]
    names += ["Could win", "Best", "Loss", "Skill", "Luck"]

    def lines() -> list[str]:
        align = ["<" if name in _ON_THE_LEFT else ">" for name in names]
        return list(table_lines([names, *([row[name] for name in names] for row in rows)], align))

    for spare in _SPARE:
        if width and spare in names and max(map(width_of, lines())) > width:
            names.remove(spare)
    yield from lines()


def _cells(number: int, turn: ReviewedTurn, is_weighted: bool) -> dict[str, str]:
    """What a turn has in each column that a table may have."""
    if turn.is_candidate:
        could_win = percentage(turn.chance) if is_weighted else "yes"
    else:
        could_win = f"no: turn {turn.ruled_out_by}" if turn.ruled_out_by else "no: the rules"
    color = _COLORS.get(turn.skill, "red")
    return {
        "Turn": str(number),
        "Guess": turn.guess,
        "Reply": as_typed(turn.reply),
        "Left": f"{turn.left:,}",
        "Likely": f"{turn.likely_left:,}",
        "Bits": f"{turn.bits:.1f}",
        "Could win": could_win,
        "Best": turn.best_guess,
        "Loss": styled(loss_figure(turn.loss, turn.basis != "optimal"), color),
        "Skill": styled(turn.skill, color),
        "Luck": f"{turn.luck:+z.2f}",
    }


def _what_was_left(review: Review) -> Iterator[str]:
    """A line for each turn that names the likeliest secrets that it left, if they are listed."""
    for turn in review.turns:
        if turn.likely:
            likely = likely_in_words(turn.likely, turn.left, review.rules, TIE)
            yield f"After {turn.guess}: {likely}"


def _own_game(game: Transcript, secret: str | None) -> Iterator[str]:
    """How Pegwise would have played against the secret."""
    turns = written_turns(game)
    found = f"found {secret} in {counted(len(turns), 'guess')}"
    why = "" if secret in (game.rules.guesses or [secret]) else ", which is in no list"
    ending = found if turns[-1].guess == secret else f"missed {secret}{why}"
    yield f"Pegwise would have {ending}:"
    rows = [["", turn.guess, as_typed(turn.reply)] for turn in turns]
    yield from table_lines(rows, "<<<")
