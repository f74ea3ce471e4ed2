"""A game as a value: its secrets, its guesses and its feedback."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from itertools import islice
from typing import Any, Literal, Self

from pegwise.core.arguments import is_flag, is_whole
from pegwise.core.codes import Code, CodeLike, tidy
from pegwise.core.cures import Cure
from pegwise.core.errors import CodeError, LimitError, RulesError
from pegwise.core.feedback import Feedback
from pegwise.core.feedback_rules import FEEDBACKS, USUAL_FEEDBACK
from pegwise.core.grammar import counted
from pegwise.core.presets import PRESETS, preset_fields
from pegwise.core.quoting import quoted
from pegwise.core.space import Space
from pegwise.core.spelling import Spelling
from pegwise.core.symbols import abbreviated, read_symbols, validate_symbols
from pegwise.core.weights import Weights, read_weights

Where = Literal["any", "guess", "none"]
WHERE = ("any", "guess", "none")
Role = Literal["secret", "guess"]

MAX_PEGS = 10_000
MAX_LISTED = 1_000_000


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """The rules of a game.

    `symbols` is a string such as "ABCDEF", "A-F" or "red,green,blue", the symbols one by one, or
    how many there are. `repeats` and `leading_zero` say where each is allowed: in "any" code, in a
    "guess" only, or in "none". `blank` is a hole that guesses may contain and secrets may not.

    `feedback` is "black-white", "black", "total" or "positions". With `secrets`, the secret is one
    of those codes. With `guesses`, only those and the secrets may be guessed. `weights`
    maps each secret to a positive number for how likely it is; `secrets` may be that mapping.

    `hard` is Wordle's hard mode: a guess must keep the greens and use the yellows. A game that is
    not won within `max_guesses` is lost.
    """

    pegs: int
    symbols: tuple[str, ...]
    repeats: Where
    leading_zero: Where
    blank: str | None
    feedback: str = USUAL_FEEDBACK.name
    secrets: tuple[str, ...] | None = None
    guesses: tuple[str, ...] | None = None
    weights: Weights | None = None
    hard: bool = False
    max_guesses: int | None = None

    def __init__(
        self,
        pegs: int,
        symbols: str | int | Iterable[str],
        *,
        repeats: Where = "any",
        leading_zero: Where = "any",
        blank: str | None = None,
        feedback: str = USUAL_FEEDBACK.name,
        secrets: Iterable[CodeLike] | Mapping[str, float] | None = None,
        guesses: Iterable[CodeLike] | None = None,
        weights: Mapping[str, float] | None = None,
        hard: bool = False,
        max_guesses: int | None = None,
    ) -> None:
        self.__dict__.update(
            pegs=int(pegs) if is_whole(pegs) else pegs,
            symbols=read_symbols(symbols),
            repeats=repeats,
            leading_zero=leading_zero,
            blank=tidy(blank) if isinstance(blank, str) else blank,
            feedback=feedback,
            hard=bool(hard) if is_flag(hard) else hard,
            max_guesses=int(max_guesses) if is_whole(max_guesses) else max_guesses,
        )
        self._validate()
        if isinstance(secrets, Mapping):
            # `replace` hands over the Weights of the earlier secrets, and those give way.
            if not (weights is None or weights is secrets or isinstance(weights, Weights)):
                raise RulesError("Give the weights once: as secrets, or as weights.")
            weights = secrets
        elif not (weights is None or isinstance(weights, Mapping)):
            raise RulesError(f"weights must map each secret to a number, not {quoted(weights)}.")
        elif secrets is None:
            secrets = weights
        listed = None
        if secrets is not None:
            codes = self._listed(secrets, "secret")
            listed = tuple(self._spelling.write_many(codes))
            space = replace(unlisted_space(self, "secret"), listed=b"".join(codes))
            self.__dict__.update(secrets=listed, _secret_space=space)
            if weights is not None:
                self.__dict__["weights"] = read_weights(weights, codes, listed, self._spelling)
        if guesses is not None and guesses is not secrets:  # a legal secret is a legal guess
            self.__dict__["_listed_guesses"] = codes = self._listed(guesses, "guess")
            listed = tuple(self._spelling.write_many(codes))
        self.__dict__["guesses"] = None if guesses is None else listed

    @classmethod
    def preset(cls, name: str, *, words: Iterable[CodeLike] | None = None) -> Self:
        """The rules of a well-known game, such as "mastermind", "bulls-and-cows" or "wordle".

        `words` become its secrets and its guesses. "fallout" needs them.
        """
        if cls is Rules and words is None and isinstance(name, str):
            return _shared_preset(name)  # type: ignore[return-value]
        return cls(**preset_fields(name, words))

    @property
    def secret_count(self) -> int:
        """How many secrets there are."""
        return self._secret_space.size

    @property
    def guess_count(self) -> int:
        """How many legal guesses there are."""
        return self._guess_space.size

    def __str__(self) -> str:
        clauses = [counted(self.pegs, "peg"), f"symbols {abbreviated(self.symbols)}"]
        if self.repeats != "any":
            clauses.append("repeats in guesses only" if self.repeats == "guess" else "no repeats")
        elif not self.secrets:
            clauses.append("repeats allowed")
        if self.leading_zero != "any":
            only = self.leading_zero == "guess"
            clauses.append("a leading zero in guesses only" if only else "no leading zero")
        if self.blank is not None:
            clauses.append(f"blank {self.blank}")
        clauses += filter(None, [feedback_of(self).summary])
        if self.hard:
            clauses.append("hard mode")
        if self.max_guesses:
            clauses.append(f"{counted(self.max_guesses, 'guess')} at most")
        if self.secrets:
            clauses.append(counted(len(self.secrets), "listed secret"))
        if self.weights:
            clauses[-1] += " with weights"
        if self.guesses:
            clauses.append(counted(len(self.guesses), "listed guess"))
        return ", ".join(clauses)

    def __repr__(self) -> str:
        shown = [(f.name, getattr(self, f.name), f.default) for f in fields(self)]
        texts = [
            # A whole list would flood a console.
            f"{name}={quoted(_start_of(value)) if name in LONG_RULES else repr(value)}"
            for name, value, default in shown
            if value != default
        ]
        return f"{type(self).__name__}({', '.join(texts)})"

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(rules_as_dict(self).values()))

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self.pegs, self.symbols, self.blank)

    @cached_property
    def _secret_space(self) -> Space:
        return replace(unlisted_space(self, "secret"), listed=b"".join(self._codes(self.secrets)))

    @cached_property
    def _guess_space(self) -> Space:
        legal, secrets = unlisted_space(self, "guess"), self._secret_space
        if not self.guesses or secrets.size == legal.size:
            return legal
        if self.guesses == self.secrets:
            return replace(legal, listed=secrets.listed)
        if secrets.size > MAX_LISTED:
            raise LimitError(
                f"Every secret may be guessed, and a list holds {MAX_LISTED:,} guesses at most. "
                "List the secrets too."
            )
        codes = dict.fromkeys([*self._listed_guesses, *secrets])  # two ascending runs sort quickly
        return legal if len(codes) == legal.size else replace(legal, listed=b"".join(sorted(codes)))

    @cached_property
    def _listed_guesses(self) -> list[Code]:
        return self._codes(self.guesses)

    def _codes(self, listed: tuple[str, ...] | None) -> list[Code]:
        return list(filter(None, self._spelling.read_many(listed))) if listed else []

    def _listed(self, given: Iterable[CodeLike], role: Role) -> list[Code]:
        """The distinct codes of a caller's list, ascending. Raises an error for a misfit."""
        if not isinstance(given, Iterable) or isinstance(given, bytes):
            raise RulesError(f"A list of {role} codes cannot be {quoted(given)}.")
        entries = given.split() if isinstance(given, str) else list(given)
        codes, misfits = sift(self, entries, role)
        if misfits:
            read_legal(self, misfits[0], role, unlisted_space(self, role))
        if not codes:
            raise RulesError(f"The list of {role} codes is empty.")
        return codes

    def _validate(self) -> None:
        validate_pegs(self.pegs)
        for name in ("repeats", "leading_zero"):
            if not isinstance(value := getattr(self, name), str) or value not in WHERE:
                raise RulesError(f"{name} must be any, guess or none, not {quoted(value)}.")
        if not isinstance(self.feedback, str) or self.feedback not in FEEDBACKS:
            raise RulesError(
                f"feedback must be one of {', '.join(FEEDBACKS)}, not {quoted(self.feedback)}."
            )
        if not isinstance(self.hard, bool):
            raise RulesError(f"hard must be true or false, not {quoted(self.hard)}.")
        if self.hard and not feedback_of(self).tells_marks:
            raise RulesError(
                "Hard mode is Wordle's, and needs a mark for each peg.",
                Cure("For Wordle itself, give {}.", "game", "wordle"),
                Cure("For its marks in another game, give {}.", "feedback", "positions"),
                Cure(
                    "For hints or a tree that guess only possible secrets, give {}.", "consistent"
                ),
            )
        if not (self.max_guesses is None or is_whole(self.max_guesses, 1)):
            raise RulesError(
                "The most guesses must be a whole number from 1 up, not "
                f"{quoted(self.max_guesses)}."
            )
        validate_symbols(self.symbols, self.blank)
        if self.repeats != "any" and self.pegs > len(self.symbols):
            raise RulesError(
                f"A secret of {self.pegs} pegs with no repeats needs {self.pegs} symbols, and "
                f"there are only {len(self.symbols)}."
            )
        if self.leading_zero != "any" and self.symbols == ("0",):
            raise RulesError("The only symbol is 0, so every secret would have a leading zero.")


RULE_NAMES = tuple(field.name for field in fields(Rules))
"""The arguments of Rules, which are also the keys of its JSON and the names of the options."""
LISTS: dict[str, Role] = {"secrets": "secret", "guesses": "guess"}
"""Those that are lists of codes, with the role of each."""
LONG_RULES = (*LISTS, "weights")
"""Those that have an entry for each code of a list."""


def _start_of(entries: tuple[str, ...] | Weights) -> object:
    """The first few entries of a list or of the weights."""
    return dict(islice(entries.items(), 12)) if isinstance(entries, Weights) else entries[:12]


def rules_as_dict(rules: Rules) -> dict[str, Any]:
    """The arguments from which Rules builds the same rules. Every other mapping starts from it."""
    return {name: getattr(rules, name) for name in RULE_NAMES}


def require_rules(rules: object) -> None:
    """Raise RulesError unless a caller's argument is Rules."""
    if not isinstance(rules, Rules):
        name = rules if isinstance(rules, str) and rules in PRESETS else "mastermind"
        raise RulesError(f'Give Rules, such as Rules.preset("{name}"), not {quoted(rules)}.')


def with_limits(rules: Rules, hard: bool, max_guesses: int | None) -> Rules:
    """The same rules but for `hard` and `max_guesses`. Unlike `replace`, it reads no list again."""
    changed = Rules(
        rules.pegs, rules.symbols, feedback=rules.feedback, hard=hard, max_guesses=max_guesses
    )
    own = {name: value for name, value in vars(rules).items() if name != "_hash"}
    vars(changed).update(own, hard=changed.hard, max_guesses=changed.max_guesses)
    return changed


@cache
def _shared_preset(name: str) -> Rules:
    return Rules(**preset_fields(name))


def validate_pegs(pegs: object) -> None:
    """Raise an error unless a code may have so many pegs."""
    if not is_whole(pegs, 1):
        raise RulesError(f"The number of pegs must be 1 or more, not {quoted(pegs)}.")
    if pegs > MAX_PEGS:
        raise LimitError(f"The limit is {MAX_PEGS:,} pegs. Use shorter codes.")


def spelling(rules: Rules) -> Spelling:
    """What reads and writes the rules' codes."""
    return rules._spelling


def feedback_of(rules: Rules) -> Feedback:
    """The feedback rule that the rules name."""
    return FEEDBACKS[rules.feedback]


def sample_reply(rules: Rules) -> str:
    """A reply to show in a message, in quotes."""
    feedback, pegs = feedback_of(rules), range(rules.pegs)
    guess = [(0, 2, 1)[peg] if peg < 3 else -1 for peg in pegs]
    return quoted(feedback.write(feedback.score(pegs, guess)))


def secret_space(rules: Rules) -> Space:
    """All the secrets."""
    return rules._secret_space


def guess_space(rules: Rules) -> Space:
    """All the guesses that the rules allow at the start. Later, ask the Position."""
    return rules._guess_space


def have_same_codes(rules: Rules, other: Rules) -> bool:
    """Whether they differ at most in hard mode, the limit and the weights."""
    aside = dict.fromkeys(("hard", "max_guesses", "weights"))
    return rules_as_dict(rules) | aside == rules_as_dict(other) | aside


def shape_of(rules: Rules) -> Hashable:
    """A key shared by rules that differ only in their symbols' names and their `max_guesses`.

    Such rules have the same strategies, though a limit may cut one short.
    """
    weights = rules.weights and rules.weights.in_order
    return secret_space(rules), guess_space(rules), rules.feedback, rules.hard, weights


def has_lists(rules: Rules) -> bool:
    """Whether the secrets or the guesses are a list."""
    return bool(rules.secrets or rules.guesses)


def is_standard(rules: Rules) -> bool:
    """Whether there are blacks and whites and no list, as in version 1 of the stored formats.

    That rules out hard mode and weights, but not a limit on guesses.
    """
    return rules.feedback == USUAL_FEEDBACK.name and not has_lists(rules)


def unlisted_space(rules: Rules, role: Role) -> Space:
    """The codes that the rules would allow if they had no lists."""
    banned = ("guess", "none") if role == "secret" else ("none",)
    blank = len(rules.symbols) if role == "guess" and rules.blank is not None else None
    symbols = spelling(rules).symbols[: len(rules.symbols) + (blank is not None)]
    barred = symbols.index("0") if rules.leading_zero in banned and "0" in symbols else None
    return Space(rules.pegs, len(symbols), rules.repeats in banned, barred, blank)


def sift(rules: Rules, entries: list[Any], role: Role) -> tuple[list[Code], list[Any]]:
    """The distinct codes, ascending, that could stand in a list; and the entries that could not."""
    if len(entries) > MAX_LISTED:
        raise LimitError(f"A list may have {MAX_LISTED:,} entries at most, not {len(entries):,}.")
    space, codes = unlisted_space(rules, role), spelling(rules).read_many(entries)
    if space.size < len(spelling(rules).symbols) ** rules.pegs:
        codes = [None if code is None or space.fault(code) else code for code in codes]
    misfits = [entry for entry, code in zip(entries, codes, strict=True) if code is None]
    return sorted(dict.fromkeys(filter(None, codes))), misfits


def read_legal(rules: Rules, code: CodeLike, role: Role, space: Space | None = None) -> Code:
    """The code that a text spells. Raises CodeError unless it obeys every rule for its role."""
    read = spelling(rules).read(code)
    space = space or (secret_space(rules) if role == "secret" else guess_space(rules))
    if fault := space.fault(read):
        raise forbidden(code, role, fault)
    return read


def forbidden(code: CodeLike, role: Role, fault: str) -> CodeError:
    """The error for a code with a fault such as "repeats a symbol"."""
    return CodeError(f"The {role} {quoted(code)} {fault}, which the rules forbid.")
