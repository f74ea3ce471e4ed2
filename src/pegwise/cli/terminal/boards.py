"""Draws a match on a terminal."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

import click

from pegwise.cli.terminal.output import has_color, styled, table_lines, width_of
from pegwise.cli.terminal.reply_forms import reply_form
from pegwise.core.clues import Clue
from pegwise.core.codes import Code
from pegwise.core.feedback import ELSEWHERE, RIGHT, AnyReply
from pegwise.core.grammar import counted
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.drawing.colors import NEUTRAL, peg_colors
from pegwise.match.match import Match
from pegwise.match.rounds import Board
from pegwise.position import Position

_GAP = 5
_MARK_COLORS = {RIGHT: 77, ELSEWHERE: 226}


def draw_match(match: Match, width: int, height: int) -> list[str]:
    """The score and the boards, with as many of the latest turns as fit."""
    first, second, draws = match.score
    names = match.names
    score = f"{names[0]} {first} : {second} {names[1]}" + (f", {draws} drawn" if draws else "")
    lines = [
        styled(f"Round {match.round.number}", bold=True) + f"   {score}",
        _rules_in_line(match.rules, width),
        "",
    ]
    columns = [_column(match, board, height - len(lines)) for board in match.round.boards]
    if sum(max(map(width_of, column)) for column in columns) + _GAP > width:
        lines += columns[match.round.boards.index(match.board)]
    else:
        lines += table_lines([*zip_longest(*columns, fillvalue="")], "<" * len(columns), _GAP)
    return lines[:height]


def draw_game(
    rules: Rules, clues: Sequence[Clue], pending: Code | None, width: int, height: int
) -> list[str]:
    """One board, with the guess whose reply is awaited."""
    return [_rules_in_line(rules, width), "", *_rows(rules, clues, pending, height - 2)]


def _rules_in_line(rules: Rules, width: int) -> str:
    return textwrap.shorten(str(rules), max(width, 4), placeholder="...")


def _column(match: Match, board: Board, height: int) -> list[str]:
    """One player's board in a match, under its title."""
    rules = match.rules
    is_pending = board is match.board and match.phase == "reply"
    pending = spelling(rules).read(match.computer_guess()) if is_pending else None
    rows = _rows(rules, board.clues, pending, height - 1)
    any_code = bytes(rules.pegs)
    blank = " " * width_of(_row(rules, 1, any_code, match.feedback.score(any_code, any_code)))
    name = match.names[board.breaker]
    title = "Your guesses" if name == "You" else f"{name}'s guesses"
    if not (board.clues or pending):
        rows.insert(0, blank)  # so that the column is as wide as it will be
    return [styled(title, bold=board is match.board), *rows]


def _rows(rules: Rules, clues: Sequence[Clue], pending: Code | None, height: int) -> list[str]:
    """A line for each of the latest turns that fit, one for a pending guess, and the footer."""
    rows = [_row(rules, number, clue.guess, clue.reply) for number, clue in enumerate(clues, 1)]
    if pending:
        rows.append(f"{len(rows) + 1:>3} {_pegs(rules, pending)} ?")
    footer = _footer(Position(rules, clues))
    room = max(2, height - len(footer))
    if len(rows) > room:
        rows = [f"    ({len(rows) - room + 1} earlier)", *rows[1 - room :]]
    return rows + footer


def _footer(position: Position) -> list[str]:
    """A line on the guesses left and on hard mode, if the game goes on under either rule."""
    turns_left = position.turns_left
    parts = [] if turns_left is None else [f"{counted(turns_left, 'guess')} left"]
    if position.rules.hard:
        parts.append("hard mode")
    return [f"    {', '.join(parts).capitalize()}"] if parts and not position.is_won else []


def _row(rules: Rules, number: int, guess: Code, reply: AnyReply) -> str:
    """One turn: its number, its pegs and its reply."""
    marks = feedback_of(rules).marks(reply)
    return f"{number:>3} {_pegs(rules, guess, marks)} {reply_form(rules).on_board(reply)}"


def _pegs(rules: Rules, code: Code, marks: str = "") -> str:
    """The code as coloured pegs. A peg with no colour of its own takes that of its mark."""
    symbols = spelling(rules).symbols
    room = max(map(width_of, symbols))
    cells = []
    for number, mark in zip_longest(code, marks):
        symbol = symbols[number]
        label = symbol + " " * (room - width_of(symbol))
        own = peg_colors(rules)[number]
        color = _MARK_COLORS.get(mark, own.ansi) if own is NEUTRAL else own.ansi
        ink = 231 if own.is_dark else 16
        cells.append(click.style(f" {label} ", fg=ink, bg=color) if has_color() else f"[{label}]")
    return " ".join(cells)
