"""The position: what is left, what is legal and whether the game is over.

No other code answers those questions, but for `audit`, which is a second opinion.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from pegwise.core.clues import Clue, agrees, clue_of, ending, followed_by
from pegwise.core.codes import Code, CodeLike, codes_in
from pegwise.core.english_rules import shunned_codes
from pegwise.core.errors import CodeError
from pegwise.core.feedback import AnyReply
from pegwise.core.grammar import counted
from pegwise.core.hard_mode import Demands, demands_of
from pegwise.core.other_words import every_word, has_other_words, widened
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of, guess_space, secret_space, spelling
from pegwise.core.space import Space
from pegwise.records.transcript import Transcript, clues_of, transcript_of

if TYPE_CHECKING:
    from pegwise.engine.listing import CandidateIndex, Listing

ONLY_MISSES = (
    "Each secret that fits every reply was already played, and the game went on. They count all "
    "the same."
)


class Breach(NamedTuple):
    """Why a guess is illegal. As text it is a clause to follow the guess."""

    fault: str  # such as "repeats a symbol"
    is_of_hard_mode: bool = False

    def __str__(self) -> str:
        rule = "hard mode forbids" if self.is_of_hard_mode else "the rules forbid"
        return f"{self.fault}, which {rule}"


class Position:
    """Some rules, and the clues so far. It iterates over its candidates, in ascending order.

    The candidates are the secrets that agree with every reply, less the misses unless nothing else
    is left. With `consistent`, only a candidate is a legal guess.

    A position is cheap to make and never changes. Counting or listing its candidates takes a pass
    over the secrets, for which the rules must pass `engine.listing.can_list`.
    """

    def __init__(
        self, rules: Rules, clues: Sequence[Clue] = (), *, consistent: bool = False
    ) -> None:
        self.rules, self.clues, self.consistent = rules, tuple(clues), consistent
        self.feedback = feedback_of(rules)

    @classmethod
    def of(cls, game: Transcript, *, consistent: bool = False) -> "Position":
        """The position at the end of a transcript."""
        return cls(game.rules, clues_of(game), consistent=consistent)

    def transcript(self) -> Transcript:
        """The rules and the turns, for a result or a file."""
        return transcript_of(self.rules, self.clues)

    def __reduce__(self) -> tuple[object, ...]:
        # What was counted or listed stays behind.
        return partial(Position, consistent=self.consistent), (self.rules, self.clues)

    # Other positions

    def then(self, guess: Code, reply: AnyReply, won: bool | None = None) -> "Position":
        """The position after one more turn. `won` is for a reply that cannot show a win."""
        clue = clue_of(self.feedback, guess, reply, won)
        clues = followed_by(self.feedback, self.clues, clue)
        return Position(self.rules, clues, consistent=self.consistent)

    def after_turn(self, turn: int) -> "Position":
        """The position after the first so many turns."""
        return self._with(self.rules, self.clues[:turn])

    def ending(self, *, won: bool | None) -> "Position":
        """The same turns, with word of whether the last one won, if its reply cannot show that."""
        return self._with(self.rules, ending(self.feedback, self.clues, won=won))

    def going_on(self) -> "Position":
        """The position for a player who needs another guess, so that no win was hidden."""
        return self.ending(won=False)

    def decided(self, secret: Code | None = None) -> "Position":
        """The position of a finished record, with a win that its last reply may hide decided.

        The last guess won if it is the `secret` that the game names. If nobody has said, it won
        only if no other candidate is left to have earned its reply.
        """
        if not (self.clues and self.feedback.hides_win):
            return self
        last, _, won = self.clues[-1]
        if won or last == secret:
            return self.ending(won=self.could_have_won(last))
        return self.ending(won=won is None and last in self.in_play().going_on())

    def among_candidates(self) -> "Position":
        """The same position, in which only a candidate may be guessed."""
        return self if self.consistent else Position(self.rules, self.clues, consistent=True)

    def under(self, rules: Rules) -> "Position":
        """The same turns, under rules that differ only in their lists."""
        return self._with(rules, self.clues)

    def in_play(self, secret: Code | None = None) -> "Position":
        """The position in a game with someone else, whose secret need not be a listed one.

        If the game has outlasted the listed secrets, its rules are widened to the other words. A
        win is believed even if its word is in no list, and so is a `secret` that the game names.
        """
        if not self.rules.secrets or self.unplayed_by_turn[-1]:
            return self
        wide = Position(
            widened(self.rules, self.winner or secret), self.clues, consistent=self.consistent
        )
        if wide.unplayed_by_turn.count(0) == self.unplayed_by_turn.count(0):
            return self  # both ran out on the same turn, so the list was never at fault
        # For as long as some listed secret was left, only those were counted.
        pairs = zip(self.unplayed_by_turn, wide.counts_by_turn, strict=True)
        wide.counts_by_turn = [secrets or words for secrets, words in pairs]
        return wide

    def _with(self, rules: Rules, clues: tuple[Clue, ...]) -> "Position":
        if rules is self.rules and clues == self.clues:
            return self  # with all that it has counted
        return Position(rules, clues, consistent=self.consistent)

    # Whether the game is over

    @property
    def winner(self) -> Code | None:
        """The first guess that is said to have won. A log may go on after it."""
        return next((clue.guess for clue in self.clues if clue.won), None)

    @property
    def is_won(self) -> bool:
        """Whether some guess is said to have won, truly or not."""
        return self.winner is not None

    @property
    def turns_left(self) -> int | None:
        """How many more guesses the rules allow, if they have a limit. Past it, none."""
        limit = self.rules.max_guesses
        return limit and max(0, limit - len(self.clues))

    @property
    def is_lost(self) -> bool:
        """Whether the guesses that the rules allow have gone by with no win.

        A win after that makes the game `is_won` as well.
        """
        in_time = self.clues[: self.rules.max_guesses]
        return self.turns_left == 0 and all(clue.won is False for clue in in_time)

    def could_have_won(self, guess: Code) -> bool:
        """Whether the guess fits every reply, and would be a secret if the rules had no lists."""
        return self.under(widened(self.rules, guess)).fits(guess)

    # What is legal

    @property
    def guesses(self) -> Space:
        """The codes that the rules let one guess. `demands` and `consistent` allow fewer."""
        return guess_space(self.rules)

    @cached_property
    def demands(self) -> Demands:
        """What hard mode demands of the next guess. Every candidate meets it."""
        return demands_of(self.feedback, self.clues) if self.rules.hard else Demands()

    def why_illegal(self, guess: Code) -> str | None:
        """Why the guess may not be played next, such as "repeats a symbol". None if it may."""
        breach = self.breach_by(guess)
        return breach.fault if breach else None

    def breach_by(self, guess: Code) -> Breach | None:
        """The same, with the rule that the guess would break."""
        if fault := self.guesses.fault(guess):
            return Breach(fault)
        if self.rules.hard and (fault := self.demands.fault(guess, spelling(self.rules).symbols)):
            return Breach(fault, is_of_hard_mode=True)
        return Breach("cannot be the secret") if self.consistent and guess not in self else None

    def read_guess(self, code: CodeLike) -> Code:
        """A guess as someone gives it. Raises CodeError unless it may be played next."""
        guess = spelling(self.rules).read(code)
        if breach := self.breach_by(guess):
            raise CodeError(f"The guess {quoted(code)} {breach}.")
        return guess

    def illegal_turns(self) -> dict[int, Breach]:
        """The turns, counted from 1, whose guesses were illegal when played, with the reasons."""
        if self.guesses.has_every_code and not (self.consistent or self.rules.hard):
            return {}  # which saves a log of games from asking about each turn
        breaches, demands = {}, Demands()
        for at, clue in enumerate(self.clues):
            before = self.after_turn(at)
            before.demands = demands  # or else each turn would go through all the earlier ones
            if breach := before.breach_by(clue.guess):
                breaches[at + 1] = breach
            if self.rules.hard:
                demands = demands.after(self.feedback, clue)
        return breaches

    # What is left, with no pass over the secrets

    def fits(self, code: Code) -> bool:
        """Whether the code is a secret that agrees with every reply. It may be a miss."""
        return not secret_space(self.rules).fault(code) and self._agrees(code)

    def wrong_turns(self, secret: Code) -> list[int]:
        """The turns, counted from 1, whose replies this secret does not earn."""
        feedback, turns = self.feedback, enumerate(self.clues, 1)
        return [turn for turn, clue in turns if not agrees(feedback, secret, clue)]

    def ruled_out_by(self, code: Code) -> int | None:
        """The first turn whose reply the code does not earn, or else on which it missed."""
        turns = list(enumerate(self.clues, 1))
        wrong = (turn for turn, clue in turns if not agrees(self.feedback, code, clue))
        missed = (turn for turn, clue in turns if clue.guess == code and clue.won is False)
        return next(wrong, None) or next(missed, None)

    @property
    def misses(self) -> list[Code]:
        """The guesses that agree with every reply, though they did not win.

        There are some only under feedback that hides a win.
        """
        if not self.feedback.hides_win:
            return []
        played = dict.fromkeys(clue.guess for clue in self.clues if clue.won is False)
        return [guess for guess in played if self.fits(guess)]

    # What is left, by listing

    @property
    def count(self) -> int:
        """How many candidates there are."""
        return self.counts_by_turn[-1]

    @cached_property
    def counts_by_turn(self) -> list[int]:
        """How many candidates there were at the start, and after each turn."""
        pairs = zip(self.unplayed_by_turn, self._agreeing_by_turn, strict=True)
        return [unplayed or agreeing for unplayed, agreeing in pairs]

    @cached_property
    def unplayed_by_turn(self) -> list[int]:
        """The same, but 0 where only misses were left."""
        pairs = zip(self._agreeing_by_turn, self._misses_by_turn(), strict=True)
        return [agreeing - missed for agreeing, missed in pairs]

    @cached_property
    def left_out(self) -> list[Code]:
        """The misses that are no candidates."""
        misses = self.misses
        return misses if misses and self.unplayed_by_turn[-1] else []

    @property
    def notes(self) -> tuple[str, ...]:
        """A note if the candidates are all misses, since some reply is then likely to be wrong."""
        return (ONLY_MISSES,) if self.misses and not self.left_out else ()

    @cached_property
    def other_count(self) -> int:
        """How many other words agree with every reply, less the misses."""
        if not has_other_words(self.rules):
            return 0
        from pegwise.engine.listing import can_list

        words, secrets = every_word(self.rules), secret_space(self.rules)
        if can_list(words):
            count = self._listing_in(words).counts(self.clues)[-1] - self._agreeing_by_turn[-1]
        else:
            count = sum(1 for word in words if secrets.fault(word) and self._agrees(word))
        if count and self.feedback.hides_win:
            misses = self.under(widened(self.rules)).misses
            count -= sum(1 for word in misses if secrets.fault(word))
        return count

    @cached_property
    def secrets(self) -> bytes:
        """All the candidates, ascending and end to end. They must fit in memory."""
        return b"".join(self.batches())

    @cached_property
    def weights(self) -> list[float]:
        """The weight of each candidate, in the order of `secrets`. With no weights, each has 1."""
        if not (weights := self.rules.weights):
            return [1.0] * self.count
        codes = list(codes_in(self.secrets, self.rules.pegs))
        return [weights[text] for text in spelling(self.rules).write_many(codes)]

    def chance_of(self, code: Code) -> float:
        """The chance that the code is the secret."""
        if code not in self:
            return 0.0
        if not self.rules.weights:
            return 1 / self.count
        return self.rules.weights[spelling(self.rules).write(code)] / self._total_weight

    @cached_property
    def likeliest_first(self) -> list[Code]:
        """All the candidates by their weights, but with the words that Pegwise shuns last."""
        shunned, codes = shunned_codes(self.rules), codes_in(self.secrets, self.rules.pegs)
        weighed = zip(codes, self.weights, strict=True)
        ranked = sorted((code in shunned, -weight, code) for code, weight in weighed)
        return [code for _, _, code in ranked]

    def examples(self, most: int) -> list[Code]:
        """So many candidates to show, at most: the first, or under weights the likeliest.

        Those include no word that Pegwise shuns, unless nothing else fits.
        """
        if not self.rules.weights:
            return list(islice(self, most))
        first, shunned = self.likeliest_first[:most], shunned_codes(self.rules)
        return [code for code in first if code not in shunned] or first

    def __contains__(self, code: Code) -> bool:
        return self.fits(code) and code not in self.left_out

    def __iter__(self) -> Iterator[Code]:
        return (code for code in self._listing.codes(self.clues) if code not in self.left_out)

    def batches(self, step: int = 1) -> Iterator[bytes]:
        """The candidates, or about one in `step`: ascending, many at a time and end to end."""
        for batch in self._listing.batches(self.clues, step):
            if self.left_out:
                codes = codes_in(batch, self.rules.pegs)
                batch = b"".join(code for code in codes if code not in self.left_out)
            if batch:
                yield batch

    def candidate_at(self, place: int) -> Code:
        """The candidate in that place, counted from 0."""
        for miss in sorted(self.left_out):  # the index counts them too
            if miss <= self._index[place]:
                place += 1
        return self._index[place]

    def partition(self, guess: Code) -> Counter[AnyReply]:
        """How many candidates give each reply to the guess, which may be one of them."""
        sizes = self._listing.partition(self.clues, guess)
        return sizes - Counter(self.feedback.score(code, guess) for code in self.left_out)

    def part_sizes(self, guess: Code) -> list[int]:
        """The sizes of the parts that the guess cuts the candidates into. A win is one part."""
        sizes = self.partition(guess)
        if guess not in self:
            return list(sizes.values())
        losing = sizes - Counter([self.feedback.full_reply(self.rules.pegs)])
        return [*losing.values(), 1]

    @cached_property
    def _total_weight(self) -> float:
        return math.fsum(self.weights)

    def _agrees(self, code: Code) -> bool:
        return all(agrees(self.feedback, code, clue) for clue in self.clues)

    @cached_property
    def _agreeing_by_turn(self) -> list[int]:
        return self._listing.counts(self.clues)

    def _misses_by_turn(self) -> list[int]:
        """How many misses there were at the start and after each turn, found in one pass."""
        if not self.feedback.hides_win:
            return [0] * (len(self.clues) + 1)
        counts, misses = [0], list[Code]()
        for turn, clue in enumerate(self.clues, 1):
            misses = [code for code in misses if agrees(self.feedback, code, clue)]
            is_new = clue.won is False and clue.guess not in misses
            if is_new and self.after_turn(turn).fits(clue.guess):
                misses.append(clue.guess)
            counts.append(len(misses))
        return counts

    @cached_property
    def _index(self) -> "CandidateIndex":
        return self._listing.index(self.clues)

    @cached_property
    def _listing(self) -> "Listing":
        return self._listing_in(secret_space(self.rules))

    def _listing_in(self, space: Space) -> "Listing":
        # Imported late, so that reading and verifying files never loads the engine.
        from pegwise.engine.listing import listing_in

        return listing_in(space, self.feedback)


def notes_on(game: Transcript) -> tuple[str, ...]:
    """The notes from reading the game, and those on its illegal guesses and its length."""
    position, write = Position.of(game), spelling(game.rules).write
    notes = [
        f"Turn {turn}: {write(position.clues[turn - 1].guess)} {breach}. It is scored all the same."
        for turn, breach in position.illegal_turns().items()
    ]
    limit, last = game.rules.max_guesses, len(position.clues)
    if limit and last > limit:
        late = f"Turn {last} is" if last == limit + 1 else f"Turns {limit + 1} to {last} are"
        notes.append(f"{late} past the limit of {counted(limit, 'guess')}, and read all the same.")
    return (*game.notes, *notes)
