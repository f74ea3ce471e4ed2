"""Grades as a table, and as one web page with charts that needs no network."""

import math
from collections.abc import Callable, Sequence
from html import escape
from itertools import accumulate
from pathlib import Path
from string import Template

from pegwise.core.grammar import counted
from pegwise.core.quoting import printable
from pegwise.drawing import notebook
from pegwise.lab.grades import Grades, Interval, Player, Ranking

KEY = (
    "Ranked by the share solved, then by the mean guesses in solved games. Loss is the expected "
    "guesses that a guess gave away against best play. Could win (it fitted all earlier "
    "replies) and Malformed are shares of all guesses. In brackets: 95% intervals."
)
UNREADABLE = "For the rank, an unreadable game counts as unsolved."
ESTIMATES = "~ marks a loss that is partly an estimate."

_MOST_TURNS = 20  # columns in the chart by turn


def title_of(ranking: Ranking) -> str:
    return printable(str(ranking.rules or "Rules unknown"))


def key_of(grades: Grades) -> str:
    is_estimate = any(player.estimated for player in grades.players)
    has_unreadable = any(player.unreadable for player in grades.players)
    return KEY + f" {ESTIMATES}" * is_estimate + f" {UNREADABLE}" * has_unreadable


def table_of(ranking: Ranking) -> tuple[list[str], list[list[str]]]:
    """Its header and its rows, as plain text. The second column has the names."""
    header = ["Rank", "Player", "Games", "Solved", "Guesses", "Loss a guess", "Could win"]
    header += ["Malformed", "Wrongly scored", "Unreadable"]
    rows = [
        [
            str(one.rank),
            printable(one.name),
            f"{one.games:,}",
            _solved(one),
            "-" if one.mean_guesses is None else f"{one.mean_guesses:.2f}",
            _loss(one),
            *(_share(count, one.guesses) for count in (one.could_win, one.malformed)),
            f"{one.wrongly_scored:,}",
            f"{one.unreadable:,}",
        ]
        for one in ranking.players
    ]
    # Only the last two can be a bare 0 throughout.
    shown = [at for at in range(len(header)) if at < 2 or any(row[at] != "0" for row in rows)]
    return [header[at] for at in shown], [[row[at] for at in shown] for row in rows]


def notebook_tables(grades: Grades) -> str:
    tables = [notebook.framed(title_of(one), _table(one)) for one in grades.rankings]
    return "".join(tables) + notebook.framed(" ".join([key_of(grades), *_remarks(grades)]))


def write_report(grades: Grades) -> str:
    faults = [f"{one.log}, {one.place}: {one.message}" for one in grades.problems]
    page = Template(Path(__file__).with_name("report.html").read_text(encoding="utf-8"))
    games = counted(sum(player.games for player in grades.players), "game")
    return page.substitute(
        summary=f"{games} by {counted(len(grades.players), 'player')}.",
        key=escape(key_of(grades)),
        rankings="".join(map(_section, grades.rankings)),
        notes=_list("Notes", _remarks(grades)) + _list("Problems in the logs", faults),
    )


def _remarks(grades: Grades) -> list[str]:
    left_out = f"Left out as unreadable: {counted(grades.unreadable, 'game')}."
    return [*[left_out] * bool(grades.unreadable), *map(printable, grades.notes)]


def _list(title: str, items: Sequence[str]) -> str:
    listed = "".join(f"<li>{escape(printable(item))}</li>" for item in items)
    return f"<section><h2>{title}</h2><ul>{listed}</ul></section>" * bool(items)


def _table(ranking: Ranking) -> str:
    header, rows = table_of(ranking)
    # On a narrow page, each figure stands under its own heading.
    cell = '<span data-of="{}">{}</span>'.format
    return notebook.table(header, [list(map(cell, header, map(escape, row))) for row in rows])


def _section(ranking: Ranking) -> str:
    players = ranking.players
    highest = max(
        max((one.intervals.loss_per_guess or (0, 0))[1], one.loss_per_guess or 0) for one in players
    )
    solved = _bars(players, lambda p: (p.solved / p.games, p.intervals.solved_share), _solved, 1)
    loss = _bars(players, lambda p: (p.loss_per_guess, p.intervals.loss_per_guess), _loss, highest)
    return (
        f"<section><h2>{escape(title_of(ranking))}</h2>"
        f'<div class="wide ranks" tabindex="0">{_table(ranking)}</div><div class="charts">'
        f'<div><h3>Share solved <small>more is better</small></h3>{solved}</div><div class="loss">'
        f"<h3>Loss a guess <small>less is better</small></h3>{loss}</div></div>"
        f"{_by_turn(players)}</section>"
    )


def _bars(
    players: Sequence[Player],
    figure: Callable[[Player], tuple[float | None, Interval | None]],
    label: Callable[[Player], str],
    highest: float,
) -> str:
    def percent(value: float) -> str:
        return f"{100 * value / (highest or 1):.1f}%"

    rows = []
    for player in players:
        value, interval = figure(player)
        marks = f'<i style="width:{percent(value or 0)}"></i>'
        if interval:
            low, high = interval
            marks += f'<u style="left:{percent(low)};width:{percent(high - low)}"></u>'
        rows.append(
            f"<li><span>{escape(printable(player.name))}</span><b>{label(player)}</b>"
            f"<div>{marks}</div></li>"
        )
    return f'<ol class="bars">{"".join(rows)}</ol>'


def _by_turn(players: Sequence[Player]) -> str:
    if not (last := max(len(player.histogram) for player in players)):
        return ""
    turns = range(last, 0, last // -_MOST_TURNS)[::-1]
    rows = []
    for player in players:
        so_far = [0, *accumulate(player.histogram)]
        shares = [so_far[min(turn, len(so_far) - 1)] / player.games for turn in turns]
        cells = [f'<span style="--share:{share:.2f}">{100 * share:.0f}</span>' for share in shares]
        rows.append([escape(printable(player.name)), *cells])
    table = notebook.table(["Player", *map(str, turns)], rows)
    return (
        "<h3>Solved by each turn <small>% of games</small></h3>"
        f'<div class="wide turns" tabindex="0">{table}</div>'
    )


def _solved(player: Player) -> str:
    low, high = player.intervals.solved_share
    ends = math.floor(round(100 * low, 4)), math.ceil(round(100 * high, 4))
    return f"{_share(player.solved, player.games)} ({ends[0]}-{ends[1]})"


def _loss(player: Player) -> str:
    if player.loss_per_guess is None:
        return "-"
    interval = player.intervals.loss_per_guess
    around = " ({:.2f}-{:.2f})".format(*interval) if interval else ""
    return f"{'~' * bool(player.estimated)}{player.loss_per_guess:.2f}{around}"


def _share(count: int, of: int) -> str:
    """Only none is 0%, and only all is 100%."""
    if not of:
        return "-"
    return f"{min(max(count / of, 0.001), 0.999) if 0 < count < of else count / of:.1%}"
