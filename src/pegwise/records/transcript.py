"""A transcript: the rules and the turns of one game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import ClassVar, NamedTuple

from pegwise.core.clues import Clue, clue_of, clues_in_order, followed_by
from pegwise.core.codes import CodeLike
from pegwise.core.errors import TranscriptError
from pegwise.core.feedback import ABSENT, ELSEWHERE, RIGHT, AnyReply, Feedback
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of, require_rules, spelling
from pegwise.records.turns import MAX_TURNS, AnyTurn, read_turns, too_many_turns, turn_of

_SQUARES = {
    RIGHT: "🟩",
    ELSEWHERE: "🟨",
    ABSENT: "⬛",
    "black": "🟩",
    "white": "🟨",
    "shared": "🟦",
}


def _turns_of(game: "Transcript") -> tuple[AnyTurn, ...]:
    write, feedback = spelling(game.rules).write, feedback_of(game.rules)
    return tuple([turn_of(write(guess), reply, feedback) for guess, reply, _ in game._clues])


@dataclass(frozen=True, init=False)
class Transcript:
    """A game so far, true or not. `notes` says what was assumed in reading it.

    A turn is given as (guess, reply), or where blacks are told, as (guess, black, white).
    """

    rules: Rules
    # Only users look at these, so they are made on demand.
    turns: tuple[AnyTurn, ...] = cached_property(_turns_of)  # type: ignore[assignment]
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # Each transcript has its own. ClassVar keeps them out of the public fields.
    _clues: ClassVar[tuple[Clue, ...]]
    _secret: ClassVar[str | None]

    def __init__(
        self,
        rules: Rules,
        turns: Iterable[tuple[CodeLike, int, int | None] | tuple[CodeLike, AnyReply]] = (),
        *,
        notes: Iterable[str] = (),
    ) -> None:
        require_rules(rules)
        self._fill(rules, clues_in_order(feedback_of(rules), read_turns(rules, turns)), None, notes)

    def _fill(
        self, rules: Rules, clues: Sequence[Clue], secret: str | None, notes: Iterable[str]
    ) -> None:
        if len(clues) > MAX_TURNS:
            raise too_many_turns()
        self.__dict__.update(rules=rules, notes=tuple(notes), _clues=tuple(clues), _secret=secret)

    def then(self, guess: CodeLike, reply: AnyReply) -> "Transcript":
        """The transcript with one more turn. This one stays as it is."""
        feedback = feedback_of(self.rules)
        [turn] = read_turns(self.rules, [(guess, reply)], first=len(self._clues) + 1)
        clues = followed_by(feedback, self._clues, clue_of(feedback, *turn))
        return transcript_of(self.rules, clues, secret=self._secret, notes=self.notes)

    def squares(self) -> str:
        """The replies alone, as the rows of coloured squares that people share."""
        return "\n".join(_in_squares(self.rules, clue.reply) for clue in self._clues)

    def __str__(self) -> str:
        """A numbered line for each turn."""
        write, in_words = spelling(self.rules).write, feedback_of(self.rules).in_words
        turns = enumerate(self._clues, 1)
        lines = [
            f"{number}. {write(guess)}: {in_words(reply)}" for number, (guess, reply, _) in turns
        ]
        return "\n".join(lines) or "No guesses yet."

    def _repr_html_(self) -> str:
        from pegwise.drawing.notebook import board, framed

        return framed(self.rules, board(self.rules, self._clues))


class WrittenTurn(NamedTuple):
    """A clue as results report it: in the game's symbols, and with every field that it has."""

    guess: str
    black: int | None
    white: int | None
    reply: str


def transcript_of(
    rules: Rules, clues: Sequence[Clue], *, secret: str | None = None, notes: Iterable[str] = ()
) -> Transcript:
    """The transcript of clues that are already read. `secret` is one that their source names."""
    game = Transcript.__new__(Transcript)
    game._fill(rules, clues, secret, notes)
    return game


def require_transcript(game: object) -> None:
    """Raise TranscriptError unless a caller's argument is a Transcript."""
    if not isinstance(game, Transcript):
        cure = "Transcript(rules)" if isinstance(game, Rules) else "parse_transcript(text, rules)"
        raise TranscriptError(f"Give a Transcript, such as {cure}, not {quoted(game)}.")


def clues_of(game: Transcript) -> tuple[Clue, ...]:
    """The game's turns, as the package holds them."""
    return game._clues


def named_secret(game: Transcript) -> str | None:
    """The secret that the game's source names, if it does. The replies may not fit it."""
    return game._secret


def written_turns(game: Transcript) -> list[WrittenTurn]:
    """The game's turns, as results report them."""
    write, feedback = spelling(game.rules).write, feedback_of(game.rules)
    return [
        WrittenTurn(write(guess), *_written(feedback, reply)) for guess, reply, _ in game._clues
    ]


def turns_as_text(game: Transcript) -> list[tuple[str, str]]:
    """Each guess and its reply, as JSON has them."""
    return [(turn.guess, turn.reply) for turn in written_turns(game)]


@lru_cache(maxsize=1024)  # a log has the same few replies over and over
def _written(feedback: Feedback, reply: AnyReply) -> tuple[int | None, int | None, str]:
    """A reply's blacks, whites and text."""
    return *feedback.pair(reply), feedback.write(reply)


def _in_squares(rules: Rules, reply: AnyReply) -> str:
    """A square for each peg; or the reply's words, if squares cannot show it."""
    feedback = feedback_of(rules)
    if marks := feedback.marks(reply):
        return "".join(_SQUARES[mark] for mark in marks)
    told = feedback.counters(reply)
    counts = {kind: count for kind, count in told.items() if count is not None and count >= 0}
    if not told or counts != told or sum(counts.values()) > rules.pegs:
        return feedback.in_words(reply)
    squares = "".join(_SQUARES[kind] * count for kind, count in counts.items())
    return squares.ljust(rules.pegs, _SQUARES[ABSENT])
