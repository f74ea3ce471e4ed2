"""How one logged game went."""

from collections.abc import Sequence
from typing import NamedTuple

from pegwise.coach.reviews import review
from pegwise.core.codes import Code
from pegwise.core.errors import counted
from pegwise.core.rules import Rules, feedback_of, secret_space
from pegwise.core.transcript import Clue, Clues, Transcript, agrees, is_candidate
from pegwise.engine.listing import can_list, listing_of


class Played(NamedTuple):
    """A game in no symbols, so that one set of rules serves all of its shape."""

    clues: Sequence[Clue]
    secret: Code | None
    malformed: int
    solved: bool | None  # as the log has it
    length: int | None  # likewise


class Outcome(NamedTuple):
    """`graded` guesses have a loss, and `estimated` of those only an estimate."""

    solved: bool = False
    guesses: int = 0
    malformed: int = 0
    could_win: int = 0
    wrongly_scored: int = 0
    graded: int = 0
    estimated: int = 0
    loss: float = 0.0
    fault: str = ""  # of the log


def outcome_of(rules: Rules, game: Played) -> Outcome:
    """A guess is judged by the replies that its player saw, true or not."""
    clues, secret, feedback = game.clues, game.secret, feedback_of(rules)
    faults = []
    wrong = [clue for clue in clues if secret and not agrees(feedback, secret, clue)]
    if wrong:
        faults.append(
            f"For the log's own secret, {counted(len(wrong), 'guess')} got a wrong reply."
        )
    outcome = Outcome(
        solved=_is_solved(rules, game),
        guesses=len(clues) + game.malformed,
        malformed=game.malformed,
        wrongly_scored=len(wrong),
    )
    if game.solved is not None and game.solved != outcome.solved:
        said, shown = ("solved", "not") if game.solved else ("unsolved", "solved")
        faults.append(f"The log calls it {said}, but by its guesses it is {shown}.")
        faults += ["Some guess is malformed."] * bool(game.solved and game.malformed)
    if game.length not in (None, outcome.guesses):
        faults.append(
            f"The log says that it has {game.length:,} guesses, but shows {outcome.guesses}."
        )
    if any(_wins(rules, secret, clue) for clue in clues[:-1]):
        faults.append("It goes on after the win, and those guesses count too.")
    if not can_list(secret_space(rules)):
        could_win = sum(is_candidate(clue[0], rules, clues[:at]) for at, clue in enumerate(clues))
        return outcome._replace(could_win=could_win, fault=" ".join(faults))
    possible = _while_possible(rules, clues)
    if possible is not clues:
        faults.append(f"No secret is left after reply {len(possible)}, so the loss ends there.")
    turns = review(Transcript(rules, Clues(possible))).turns
    return outcome._replace(
        could_win=sum(turn.is_candidate for turn in turns),
        graded=len(turns),
        estimated=sum(turn.basis != "optimal" for turn in turns),
        loss=sum(turn.loss for turn in turns),
        fault=" ".join(faults),
    )


def _wins(rules: Rules, secret: Code | None, clue: Clue) -> bool:
    return clue[0] == secret if secret else feedback_of(rules).shows_win(clue[1], rules.pegs)


def _is_solved(rules: Rules, game: Played) -> bool:
    if game.secret or not feedback_of(rules).ignores_order:
        return any(_wins(rules, game.secret, clue) for clue in game.clues)
    # A full total may be an anagram, and only the log can know.
    ends_full = bool(game.clues) and is_candidate(game.clues[-1][0], rules, game.clues)
    return ends_full and game.solved is not False


def _while_possible(rules: Rules, clues: Sequence[Clue]) -> Sequence[Clue]:
    """Up to the first reply that no secret fits, which gets one that does."""
    listing = listing_of(rules)
    counts = listing.counts(clues)
    if counts[-1]:
        return clues
    at = counts.index(0) - 1
    guess, example = clues[at][0], next(listing.codes(clues[:at]))
    return [*clues[:at], (guess, feedback_of(rules).score(example, guess))]
