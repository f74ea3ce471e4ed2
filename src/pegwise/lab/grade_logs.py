"""`grade`: compares the players in logs of games."""

import io
import math
import os
import pickle
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from pegwise.core.cures import Naming, in_the_library
from pegwise.core.errors import OptionError, TranscriptError, cause_of
from pegwise.core.grammar import counted
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, feedback_of, require_rules, secret_space, shape_of, spelling
from pegwise.engine import machine
from pegwise.engine.listing import can_list
from pegwise.formats.files import PathLike, as_file_error, name_of
from pegwise.formats.logs.games import LoggedGame
from pegwise.formats.logs.players import PlayerName
from pegwise.formats.logs.reader import MALFORMED, LogReader, Unreadable
from pegwise.formats.logs.stated_rules import as_choices
from pegwise.formats.transcripts.assumed_rules import ASSUMED_RULES
from pegwise.formats.transcripts.replies.style import Style
from pegwise.lab.grade_result import Grades, Problem
from pegwise.lab.outcomes import (
    Outcome,
    PlayedGame,
    breaks_hard_mode,
    cut_at_limit,
    outcome_of_sent,
)
from pegwise.lab.processes import map_on_cores
from pegwise.lab.standings import PlayerKey, Standings
from pegwise.position import Position
from pegwise.records.transcript import clues_of, named_secret


class Log(NamedTuple):
    """A file or a stream of games."""

    path: str
    name: str  # for messages
    size: int  # 0 if it is not known
    open: Callable[[], AbstractContextManager[io.BufferedReader]]


class _Entry(NamedTuple):
    """One game of a log, or the error in its place."""

    log: str
    place: str
    done: float  # the share of all bytes that is read, or 0 if that is not known
    player: PlayerKey | None = None
    rules: Rules | None = None
    game: PlayedGame | None = None
    error: Exception | None = None


def grade(
    logs: PathLike | Iterable[PathLike],
    rules: Rules | None = None,
    *,
    each_file: bool = False,
    threads: int | None = None,
) -> Grades:
    """Compare the players in one log or several, on `threads` cores; by default on all.

    `rules` are for games whose log states none. With `each_file`, a model's games in different
    logs are kept apart. A game that cannot be read is one of the `problems`, and the rest go on.
    """
    if rules is not None:
        require_rules(rules)
    if isinstance(logs, str | bytes) or not isinstance(logs, Iterable):
        logs = [logs]
    files = [log_at(path) for path in logs]
    choices = RuleChoices() if rules is None else as_choices(rules)
    return LogGrader(choices, Style(), in_the_library, bool(each_file)).run(files, threads)


def log_at(path: PathLike) -> Log:
    """The log in a file. A wrong path fails now, and not after the logs before it."""
    with as_file_error("read", path):
        if not Path(path).is_fifo():
            Path(path).open("rb").close()
        size = Path(path).stat().st_size
    return Log(os.fspath(path), name_of(path), size, lambda: Path(path).open("rb"))


class LogGrader:
    """Reads logs once, and grades their games. It reports problems and progress as it goes."""

    def __init__(
        self,
        choices: RuleChoices,
        style: Style,
        naming: Naming,
        each_file: bool,
        on_problem: Callable[[Problem], object] = lambda _: None,
        on_progress: Callable[[float | None, str], object] | None = None,
    ) -> None:
        def own_naming(option: str, value: object) -> str | None:
            """The same naming, less the advice that is for commands that read one game."""
            return None if option in ("each_line", "grade") else naming(option, value)

        self._reader, self._naming = LogReader(choices, style, own_naming), own_naming
        self._each_file, self._on_progress = each_file, on_progress
        self._standings = Standings(on_problem)
        self._of_shape: dict[object, Rules] = {}
        self._forbidden: Counter[str] = Counter()  # guesses, by their fault
        self._with_no_secret = self._doubts = self._past_the_limit = self._forfeits = 0
        self._first_doubt = ""

    def run(self, logs: Sequence[Log], threads: int | None) -> Grades:
        """The grades. Raises TranscriptError if no game can be read."""
        if not logs:
            raise OptionError("There is no log to grade.")
        standings, entries = self._standings, self._entries(self._without_repeats(logs))
        cores, waiting = machine.thread_count(threads), deque[_Entry]()

        def to_grade() -> Iterator[tuple[bytes, PlayedGame] | None]:
            for entry in entries:
                waiting.append(entry)
                yield (_pickle_rules(entry.rules), entry.game) if entry.game else None

        with closing(map_on_cores(outcome_of_sent, to_grade(), cores)) as outcomes:
            for outcome in outcomes:
                self._record(entry := waiting.popleft(), outcome)
                if self._on_progress:
                    self._on_progress(entry.done or None, counted(standings.games, "game"))
        for fault, count in self._forbidden.items():
            standings.note(f"A guess that {fault} is scored all the same; the logs have {count:,}.")
        if self._forfeits:
            games = counted(self._forfeits, "game")
            standings.note(
                f"A guess that breaks hard mode leaves its game unsolved; {games} had one."
            )
        if self._past_the_limit:
            games = counted(self._past_the_limit, "game")
            standings.note(f"Turns past the limit on guesses do not count; {games} had some.")
        if self._doubts:
            standings.note(
                f"The logs have a reply for {counted(self._doubts, MALFORMED)}, so check the "
                f"rules. The first is in {self._first_doubt}"
            )
        if self._with_no_secret:
            games = counted(self._with_no_secret, "game")
            standings.note(f"No secret is named for {games}, so those replies are taken on trust.")
        grades = standings.grades(self._naming)
        if not grades.players:
            first = grades.problems[0]
            raise TranscriptError(
                f"No game could be read. {name_of(first.log)}, {first.place}: {first.message}"
            )
        return grades

    def _without_repeats(self, logs: Sequence[Log]) -> list[Log]:
        distinct: dict[str, Log] = {}
        for log in logs:
            if distinct.setdefault(os.path.realpath(log.path), log) is not log:
                self._standings.note(f"{name_of(log.path)} is given twice, and counts once.")
        return [*distinct.values()]

    def _entries(self, logs: Sequence[Log]) -> Iterator[_Entry]:
        """Each game of each log, as it is read."""
        sizes, before = [log.size for log in logs], 0
        whole = sum(sizes) if all(sizes) else math.inf
        for log, file in zip(logs, _short_names([log.path for log in logs]), strict=True):
            entry = None
            with as_file_error("read", log.path), log.open() as stream:
                for place, share, logged, _ in self._reader.games(stream, log.name, log.size):
                    entry = _Entry(log.path, place, (before + share * log.size) / whole)
                    if isinstance(logged, Unreadable):
                        key = self._key_of(logged.player, file) if logged.player else None
                        yield entry._replace(player=key, error=logged.error)
                    else:
                        key = self._key_of(logged.name, file)
                        yield self._with_game(entry._replace(player=key), logged)
            before += log.size
            if not entry:
                error = TranscriptError("It holds no game.")
                yield _Entry(log.path, "line 1", before / whole, error=error)

    def _key_of(self, name: PlayerName, file: str) -> PlayerKey:
        """The player who goes by this name in this file. One with no name takes the file's."""
        if not any(name):
            return PlayerKey(file)
        role = name.player if name.model else ""
        return PlayerKey(name.model or name.player, role, file if self._each_file else "")

    def _with_game(self, entry: _Entry, logged: LoggedGame) -> _Entry:
        """The entry with its game, ready to grade. What is odd about the game is noted."""
        game, told = logged.game, (logged.malformed, logged.solved, logged.length)
        if logged.doubts and not self._doubts:
            self._first_doubt = f"{name_of(entry.log)}, {entry.place}: {logged.doubts[0]}"
        self._doubts += len(logged.doubts)
        if not game or (ASSUMED_RULES in game.notes and not clues_of(game)):
            return entry._replace(game=PlayedGame((), None, *told))
        # With one set of rules for each shape, games share what is known of their positions.
        limit = game.rules.max_guesses
        rules = self._of_shape.setdefault((shape_of(game.rules), limit), game.rules)
        clues, named = clues_of(game), named_secret(game)
        played = PlayedGame(clues, spelling(game.rules).read(named) if named else None, *told)
        if limit:
            played = cut_at_limit(played, limit, logged.wasted_turns)
        if played.is_cut:
            self._past_the_limit += 1
        if rules.hard and breaks_hard_mode(played, feedback_of(rules)):
            played = played._replace(is_forfeit=True)
            self._forfeits += 1
        breaches = Position(rules, played.clues).illegal_turns().values()
        self._forbidden.update(breach.fault for breach in breaches if not breach.is_of_hard_mode)
        if clues and not named:
            self._with_no_secret += 1
        for note in game.notes:
            self._standings.note(note)
        if not can_list(secret_space(rules)):
            self._standings.note(f"There are too many secrets for a loss under {rules}.")
        return entry._replace(rules=rules, game=played)

    def _record(self, entry: _Entry, outcome: Outcome | Exception | None) -> None:
        """Enter a game's outcome, or its error, in the standings."""
        problem = partial(Problem, log=entry.log, place=entry.place)
        if isinstance(outcome, Outcome) and entry.player:
            self._standings.add(entry.log, entry.player, entry.rules, outcome)
            if outcome.fault:
                self._standings.report(problem(message=outcome.fault, counted=True))
        elif isinstance(error := outcome or entry.error, Exception):
            message = cause_of(error, self._naming, with_line=False).replace("\n", " ")
            self._standings.report(problem(message=message, counted=False), entry.player)


def _short_names(paths: Sequence[str]) -> list[str]:
    """The end of each path that tells it from the others."""
    parts = [Path(path).parts for path in paths]
    ends = Counter(own[at:] for own in parts for at in range(len(own)))
    names = []
    for own in parts:
        start = max((at for at in range(len(own)) if ends[own[at:]] == 1), default=0)
        names.append(str(Path(*own[start:])))
    return names


# Rules with a list are slow to pickle, and a log has few sets of rules.
_pickle_rules = lru_cache(maxsize=64)(pickle.dumps)
