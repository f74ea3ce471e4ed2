"""The turns of one game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple

from pegwise.core.codes import Code, CodeLike, code_bits, reply_of
from pegwise.core.errors import (
    CodeError,
    LimitError,
    OptionError,
    TranscriptError,
    is_whole,
    quoted,
)
from pegwise.core.rules import Rules, guess_space, require_rules, secret_space, spelling

MAX_TURNS = 1_000
_MOST_MARKS = 10**9  # the extension adds blacks and whites in 32 bits

Clue = tuple[Code, int, int | None]
"""A turn inside the package."""


class Turn(NamedTuple):
    """A guess with its reply. `white` is None where it is unknown."""

    guess: str
    black: int
    white: int | None


class Setting(NamedTuple):
    """What the source of a transcript said besides its turns."""

    is_blacks_only: bool = False  # whites are never told, so later turns will lack them too
    secret: str | None = None  # as a log names it


_NO_SETTING = Setting()


@dataclass(frozen=True, init=False)
class Transcript:
    """A game so far, true or not. `notes` says what was assumed in reading it."""

    rules: Rules
    turns: tuple[Turn, ...]
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)
    _setting: ClassVar[Setting] = _NO_SETTING  # unless `transcript_of` gives it one

    def __init__(
        self,
        rules: Rules,
        turns: Iterable[tuple[CodeLike, int, int | None]] = (),
        *,
        notes: Iterable[str] = (),
    ) -> None:
        require_rules(rules)
        if isinstance(turns, str) or not isinstance(turns, Iterable):
            raise TranscriptError(
                f"The turns must be a list, not {quoted(turns)}. parse_transcript reads text."
            )
        read = []
        for number, turn in enumerate(turns, 1):
            if number > MAX_TURNS:
                raise too_many_turns()
            read.append(_read_turn(rules, turn, number))
        self.__dict__.update(rules=rules, turns=tuple(read), notes=tuple(notes))

    @cached_property
    def _clues(self) -> tuple[Clue, ...]:
        read = spelling(self.rules).read
        return tuple((read(guess), black, white) for guess, black, white in self.turns)


def transcript_of(
    rules: Rules, clues: Sequence[Clue], notes: Iterable[str] = (), setting: Setting = _NO_SETTING
) -> Transcript:
    """A transcript from turns that are already read."""
    if len(clues) > MAX_TURNS:
        raise too_many_turns()
    write = spelling(rules).write
    turns = tuple([Turn(write(guess), black, white) for guess, black, white in clues])
    transcript = object.__new__(Transcript)
    transcript.__dict__.update(
        rules=rules, turns=turns, notes=tuple(notes), _clues=tuple(clues), _setting=setting
    )
    return transcript


def require_transcript(game: object) -> None:
    if not isinstance(game, Transcript):
        cure = "Transcript(rules)" if isinstance(game, Rules) else "parse_transcript(text, rules)"
        raise TranscriptError(f"Give a Transcript, such as {cure}, not {quoted(game)}.")


def require_whites(game: Transcript, secrets_left: int | None = None) -> None:
    """Refuse to plan for a game with no whites, unless the best play is the same without them."""
    is_plain = game.rules.pegs == 1 or (secrets_left is not None and secrets_left <= 2)
    if setting_of(game).is_blacks_only and not is_plain:
        raise OptionError(
            "Pegwise cannot solve, hint or review a game in which only blacks are told.\n"
            "'check' and 'candidates' can read one. If just some whites are unknown, write '1 ?'."
        )


def forbidden_guesses(game: Transcript) -> list[str]:
    """A note for each guess that breaks the rules."""
    guesses = guess_space(game.rules)
    return [
        f"Turn {number}: {turn.guess} {fault}, which the rules forbid. It is scored all the same."
        for number, (turn, clue) in enumerate(zip(game.turns, clues_of(game), strict=True), 1)
        if (fault := guesses.fault(clue[0]))
    ]


def too_many_turns() -> LimitError:
    return LimitError(f"A transcript may have {MAX_TURNS:,} turns at most. Give one game only.")


def _read_turn(rules: Rules, turn: tuple[CodeLike, int, int | None], number: int) -> Turn:
    if not (isinstance(turn, tuple | list) and len(turn) == 3):
        raise TranscriptError(f"Turn {number} must be a guess, blacks and whites: {quoted(turn)}.")
    guess, black, white = turn
    # A total that is less than its blacks makes negative whites: a wrong reply, not bad input.
    if not is_whole(black) or not (white is None or is_whole(white, -int(black))):
        raise TranscriptError(f"Turn {number} needs whole numbers as its reply: {quoted(turn)}.")
    black, white = int(black), None if white is None else int(white)
    if max(black, white or 0) > _MOST_MARKS:
        raise TranscriptError(f"Turn {number} has a reply of over {_MOST_MARKS:,} marks.")
    speller = spelling(rules)
    try:
        return Turn(speller.write(speller.read(guess)), black, white)
    except CodeError as error:
        raise CodeError(f"Turn {number}: {error}") from None


def clues_of(transcript: Transcript) -> tuple[Clue, ...]:
    return transcript._clues


def setting_of(transcript: Transcript) -> Setting:
    return transcript._setting


def agrees(secret: Code, clue: Clue) -> bool:
    guess, black, white = clue
    reply = reply_of(secret, guess)
    return reply.black == black and white in (None, reply.white)


def is_candidate(code: Code, rules: Rules, clues: Iterable[Clue]) -> bool:
    return not secret_space(rules).fault(code) and all(agrees(code, clue) for clue in clues)


def is_won(transcript: Transcript) -> bool:
    return any(turn.black == transcript.rules.pegs for turn in transcript.turns)


def plain_candidates(transcript: Transcript) -> list[Code]:
    """The secrets that agree with every turn, found in plain Python."""
    secrets = secret_space(transcript.rules)
    clues = [(*code_bits(guess), black, white) for guess, black, white in clues_of(transcript)]

    def fits(secret: Code) -> bool:
        placed, used = code_bits(secret)
        return all(
            (placed & guess_placed).bit_count() == black
            and (white is None or (used & guess_used).bit_count() == black + white)
            for guess_placed, guess_used, black, white in clues
        )

    return list(filter(fits, secrets) if clues else secrets)
