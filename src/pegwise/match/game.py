"""One code to break. A match, the page and the Gymnasium environment all play this game."""

from collections.abc import Sequence
from random import Random, SystemRandom

from pegwise.core.arguments import as_count
from pegwise.core.clues import Clue, earned_clue
from pegwise.core.codes import Code, CodeLike
from pegwise.core.errors import CodeError, OptionError
from pegwise.core.feedback import AnyReply
from pegwise.core.grammar import counted
from pegwise.core.picking import pick_secret
from pegwise.core.rules import Rules, feedback_of, read_legal, require_rules, spelling
from pegwise.formats.stored_games import StoredGame, read_stored_game, write_stored_game
from pegwise.formats.transcripts.color_names import spelled_out
from pegwise.position import Position
from pegwise.records.transcript import Transcript, transcript_of
from pegwise.records.turns import MAX_TURNS, too_many_turns


class Game:
    """A game in which Pegwise holds the secret, and replies to each guess.

    The secret is the one given, or else is drawn at random; the same `seed` draws the same one.
    """

    def __init__(
        self, rules: Rules, *, seed: int | None = None, secret: CodeLike | None = None
    ) -> None:
        require_rules(rules)
        if secret is None:
            random = SystemRandom() if seed is None else Random(as_count("The seed", seed, 0))
            self._secret = pick_secret(rules, random)
        elif seed is None:
            self._secret = read_legal(rules, _in_full(secret, rules), "secret")
        else:
            raise OptionError("A seed is for drawing the secret. Give only one of the two.")
        self._position = Position(rules)

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._position.rules

    @property
    def secret(self) -> str:
        """The secret, which is for the program: the player must not see it before the end."""
        return spelling(self.rules).write(self._secret)

    @property
    def transcript(self) -> Transcript:
        """The turns so far. Once the game is over it names the secret too, for a review."""
        secret = self.secret if self.is_over else None
        return transcript_of(self.rules, self._position.clues, secret=secret)

    @property
    def guesses_left(self) -> int | None:
        """How many more guesses the rules allow, or None if they have no limit."""
        return self._position.turns_left

    @property
    def is_won(self) -> bool:
        """Whether the secret has been guessed."""
        return self._position.is_won

    @property
    def is_over(self) -> bool:
        """Whether the game is won, or its guesses have run out."""
        return self.is_won or self.guesses_left == 0

    def guess(self, code: CodeLike) -> AnyReply:
        """Play a guess, and return its reply as `score` would.

        Raises CodeError for one that is not allowed, which costs no turn. None is, after the end.
        """
        position = self._position
        if self.is_over:
            raise CodeError("The game is over, so it takes no more guesses.")
        if len(position.clues) == MAX_TURNS:
            raise too_many_turns()
        guess = self._read_guess(_in_full(code, self.rules))
        clue = earned_clue(position.feedback, self._secret, guess)
        self._position = Position(self.rules, (*position.clues, clue))
        return clue.reply

    def to_json(self) -> str:
        """The game as a line of JSON, which holds the secret."""
        guesses = [clue.guess for clue in self._position.clues]
        return write_stored_game(StoredGame(self.rules, self._secret, guesses))

    @staticmethod
    def from_json(text: str | bytes) -> "Game":
        """The game that `to_json` wrote. Raises TranscriptError for any other text."""
        rules, secret, guesses = read_stored_game(text)
        clues = [earned_clue(feedback_of(rules), secret, guess) for guess in guesses]
        return game_under_way(rules, secret, clues)

    def _read_guess(self, code: CodeLike) -> Code:
        """The guess, if it is allowed. The secret always is, even if a list has lost it."""
        try:
            return self._position.read_guess(code)
        except CodeError:
            if spelling(self.rules).read(code) != self._secret:
                raise
            return self._secret

    def __str__(self) -> str:
        """The turns, and how the game stands. It shows the secret only after the end."""
        turns, left = len(self._position.clues), self.guesses_left
        lines = [str(self.transcript)]
        if self.is_won:
            lines.append(f"Solved in {counted(turns, 'guess')}.")
        elif self.is_over:
            lines.append(f"Out of guesses. The secret was {self.secret}.")
        elif left:
            lines.append(f"{counted(left, 'guess')} left.")
        return "\n".join(lines)

    def __repr__(self) -> str:
        state = "won" if self.is_won else "lost" if self.is_over else "under way"
        return f"<Game of {self.rules}: {state} after {counted(len(self._position.clues), 'turn')}>"


def game_under_way(rules: Rules, secret: Code, clues: Sequence[Clue]) -> Game:
    """The game with this secret, after these clues."""
    game = Game.__new__(Game)
    game._secret, game._position = secret, Position(rules, clues)
    return game


def position_in(game: Game) -> Position:
    """The game's position, which knows nothing of the secret."""
    return game._position


def _in_full(code: CodeLike, rules: Rules) -> CodeLike:
    """The code as a player gives it, with any short names of colours written out."""
    return spelled_out(code, rules) if isinstance(code, str) else code
