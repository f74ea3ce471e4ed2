"""Draws a match on a terminal."""

from itertools import zip_longest

import click

from pegwise.cli.terminal.output import can_print, has_color, styled, width_of
from pegwise.core.rules import Rules, spelling
from pegwise.formats.colors import peg_colors
from pegwise.match.match import Match
from pegwise.match.rounds import Board

_GAP = 5
_LEAST_HEIGHT = 6


def draw(match: Match, width: int, height: int) -> list[str]:
    """The score and the boards, with as many of the latest turns as fit."""
    if height < _LEAST_HEIGHT:
        return []
    first, second, draws = match.score
    names = match.names
    score = f"{names[0]} {first} : {second} {names[1]}" + f", {draws} drawn" * bool(draws)
    lines = [
        styled(f"Round {match.round.number}", bold=True) + f"   {score}",
        str(match.rules)[:width],
        "",
    ]
    columns = [_column(match, board, height - len(lines)) for board in match.round.boards]
    widths = [max(map(width_of, column)) for column in columns]
    if sum(widths) + _GAP > width:
        return (lines + columns[match.round.boards.index(match.board)])[:height]
    for cells in zip_longest(*columns, fillvalue=""):
        padded = (
            cell + " " * (room + _GAP - width_of(cell))
            for cell, room in zip(cells, widths, strict=True)
        )
        lines.append("".join(padded).rstrip())
    return lines[:height]


def _column(match: Match, board: Board, height: int) -> list[str]:
    rules = match.rules
    rows = [
        f"{number:>3} {_pegs(rules, guess)} {_marks(rules, black, white or 0)}"
        for number, (guess, black, white) in enumerate(board.clues, 1)
    ]
    blank = " " * width_of(f"000 {_pegs(rules, bytes(rules.pegs))} {_marks(rules, 0, 0)}")
    if board is match.board and match.phase == "reply":
        pending = spelling(rules).read(match.computer_guess())
        rows.append(f"{len(rows) + 1:>3} {_pegs(rules, pending)} ?")
    room = max(2, height - 1)
    if len(rows) > room:
        rows = [f"    ({len(rows) - room + 1} earlier)", *rows[1 - room :]]
    name = match.names[board.breaker]
    title = "Your guesses" if name == "You" else f"{name}'s guesses"
    return [styled(title, bold=board is match.board), *(rows or [blank])]


def _pegs(rules: Rules, code: bytes) -> str:
    symbols = spelling(rules).symbols
    room = max(map(width_of, symbols))
    cells = []
    for number in code:
        symbol = symbols[number]
        label = symbol + " " * (room - width_of(symbol))
        color = peg_colors(rules)[number].ansi
        cells.append(click.style(f" {label} ", fg=16, bg=color) if has_color() else f"[{label}]")
    return " ".join(cells)


def _marks(rules: Rules, black: int, white: int) -> str:
    filled, hollow, empty = "●○·" if can_print("●○·") else "BW."
    marks = (filled * black + hollow * white).ljust(rules.pegs, empty) if rules.pegs <= 8 else ""
    return f"{marks} {black}B {white}W"
