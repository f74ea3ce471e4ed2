"""What `hint` reports, and its sentences."""

from dataclasses import dataclass

from pegwise.coach.chances import Likely, likely_in_words
from pegwise.coach.choices import Basis
from pegwise.core.grammar import counted, percentage
from pegwise.core.results import Emphasis, Result, as_message, no_emphasis
from pegwise.core.rules import Rules

_BASES = {
    "optimal": "best play, proved",
    "heuristic": "by a rule of thumb, not proved best",
    "sampled": "judged on a sample, not proved best",
}

_LIKELY_TO_WIN = 0.99  # below this, the expected guesses are too much those of lost games to tell
_WORTH_NAMING = 0.005  # the chance of the likeliest secret


@dataclass(frozen=True, kw_only=True)
class Suggestion(Result):
    """A guess, with how many codes are `left` now and how many would be after it.

    `chance` is that it is the secret. `expected_guesses` counts this guess and all later ones, and
    `win_chance` is that of a win within the rules' limit, each where it is known. Unless the basis
    is "optimal", they may be those of the best play that was found.
    """

    guess: str
    is_candidate: bool
    chance: float
    left: int
    worst_left: int
    expected_left: float
    expected_guesses: float | None
    win_chance: float | None
    basis: Basis


@dataclass(frozen=True, kw_only=True)
class Hint(Suggestion):
    """The best guess. If it cannot be the secret, `best_candidate` is the best one that can.

    `others` counts the listed guesses that fit every reply but are no listed secret. `likely` has
    up to ten candidates with their chances, the likeliest first.
    """

    rules: Rules
    others: int
    likely: Likely
    explanation: str
    best_candidate: Suggestion | None
    top: tuple[Suggestion, ...]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        compared = ", ".join(one.guess for one in self.top)
        lines = advice_in_words(self), reasons_in_words(self), candidates_in_words(self)
        return as_message([*lines, compared and f"The best guesses: {compared}"], self.notes)


def advice_in_words(hint: Hint, emphasis: Emphasis = no_emphasis) -> str:
    """A sentence that names the guess."""
    return f"Guess {emphasis(hint.guess, 'green')} ({basis_in_words(hint)})."


def reasons_in_words(hint: Hint) -> str:
    """Sentences on why the guess is good, and what to expect of it."""
    return " ".join(filter(None, [hint.explanation, outlook_in_words(hint)]))


def candidates_in_words(hint: Hint, space: str = " ") -> str:
    """The likeliest of the listed secrets that are left, if any is worth naming."""
    if not (hint.rules.secrets and hint.left > 1 and hint.likely[0][1] >= _WORTH_NAMING):
        return ""
    heading = "Likeliest" if hint.rules.weights else "Left"
    return f"{heading}: {likely_in_words(hint.likely, hint.left, hint.rules, space)}"


def basis_in_words(hint: Hint) -> str:
    """How far the hint can be trusted."""
    rules = hint.rules
    is_planned = hint.expected_guesses and (rules.hard or rules.max_guesses or rules.weights)
    if hint.basis == "heuristic" and is_planned:
        return "the best that was found, not proved best"
    return _BASES[hint.basis]


def outlook_in_words(hint: Hint) -> str:
    """Sentences on how long the game should take and how likely a win is, as far as is known."""
    limit, chance, sentences = hint.rules.max_guesses, hint.win_chance, []
    if hint.left > 1 and hint.expected_guesses and (not limit or (chance or 0) >= _LIKELY_TO_WIN):
        sentences.append(
            f"Expect to win in {hint.expected_guesses:.3f} guesses, this one included."
        )
    if hint.left > 1 and limit and chance:
        share = percentage(chance)
        sentences.append(f"The chance of a win within {counted(limit, 'guess')} is {share}.")
    return " ".join(sentences)
