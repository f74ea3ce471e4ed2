"""Replays a strategy against every secret. It shares no code with the search."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from pegwise.core.codes import Code, code_bits
from pegwise.core.errors import LimitError
from pegwise.core.feedback import ABSENT, RIGHT, AnyReply, Feedback
from pegwise.core.grammar import counted
from pegwise.core.results import Result
from pegwise.core.rules import Rules, feedback_of, guess_space, secret_space, spelling
from pegwise.core.space import how_many
from pegwise.records.strategy import NO_REPLY, Node, Strategy, require_strategy
from pegwise.records.transcript import Transcript, clues_of

MAX_SECRETS = 1_000_000
COUNTS_MISSES = (
    "These figures are on the terms under which the file was made: a guess that earned a full "
    "total still counts as a secret. Solving again leaves it out, since the game went on."
)


@dataclass(frozen=True, kw_only=True)
class Verification(Result):
    """How a strategy fares. If it is not valid, `secret` is the least one that it fails on.

    `average` is weighted if the rules are; `total`, `worst` and `histogram` count secrets. `lost`
    is the share of the weight that is found past `max_guesses`. With no weights, a tree that takes
    so long is not valid.

    With a certificate, `valid` means that its proof holds too. `theorem` then says what it proves
    of the strategies that keep to its `terms`, and `optimal` whether this one is the best of those.
    """

    rules: Rules
    valid: bool
    secrets: int
    total: int | None = None
    average: float | None = None
    worst: int | None = None
    histogram: tuple[int, ...] = ()
    lost: float | None = None
    secret: str | None = None
    reason: str | None = None
    cost: float | None = None
    win_rate: float | None = None
    lower_bound: float | None = None
    optimal: bool | None = None
    theorem: str | None = None
    terms: Mapping[str, Any] | None = field(default=None, hash=False)
    notes: tuple[str, ...] = ()


Secret = tuple[Code, int, int]  # with its bits
Played = tuple[tuple[Code, AnyReply], ...]  # the guesses so far, with their replies


class Visit(NamedTuple):
    """What happens at one node of a replay."""

    node: Node
    reply: AnyReply
    turn: int
    secrets: int  # how many get here
    wins: bool
    failure: tuple[Code, str] | None


def verify(strategy: Strategy) -> Verification:
    """Play the strategy against every secret, and count the guesses."""
    require_strategy(strategy)
    visits = replay(strategy)
    found: dict[int, list[str]] = defaultdict(list)  # the secrets, by the turn that finds them
    failures = []
    secrets = 0
    for visit in visits:
        secrets = max(secrets, visit.secrets)
        if visit.wins:
            found[visit.turn].append(visit.node.guess)
        if visit.failure:
            failures.append(visit.failure)
    rules = strategy.rules
    notes = (COUNTS_MISSES,) if strategy.counts_misses else ()
    failed = Verification(rules=rules, valid=False, secrets=secrets, notes=notes)
    if failures:
        code, reason = min(failures, key=lambda failure: failure[0])  # and its earliest fault
        return replace(failed, secret=spelling(rules).write(code), reason=reason)
    if not secrets:
        return replace(failed, reason="no secret agrees with the turns before the strategy starts")
    worst = max(found)
    weights = {turn: _weight_of(codes, rules) for turn, codes in found.items()}
    whole, limit = math.fsum(weights.values()), rules.max_guesses
    return Verification(
        rules=rules,
        valid=True,
        secrets=secrets,
        total=sum(turn * len(codes) for turn, codes in found.items()),
        average=math.fsum(turn * weight for turn, weight in weights.items()) / whole,
        worst=worst,
        histogram=tuple(len(found[turn]) for turn in range(1, worst + 1)),
        lost=limit and math.fsum(weights[turn] for turn in weights if turn > limit) / whole,
        notes=notes,
    )


def _weight_of(secrets: Sequence[str], rules: Rules) -> float:
    """The sum of the secrets' weights. If the rules have none, each weighs 1."""
    if not rules.weights:
        return len(secrets)
    speller = spelling(rules)  # a tree that was built by hand may spell them otherwise
    return math.fsum(rules.weights[speller.write(speller.read(secret))] for secret in secrets)


def replay(strategy: Strategy) -> Iterator[Visit]:
    """Visit every node in preorder, those that no secret reaches included."""
    rules = strategy.rules
    if rules.secret_count > MAX_SECRETS:
        raise LimitError(
            f"These rules have {how_many(rules.secret_count)} secrets, and a strategy can be "
            f"replayed against {MAX_SECRETS:,} at most. Check that they are the right rules."
        )
    read, guesses = spelling(rules).read, guess_space(rules)
    feedback, before = feedback_of(rules), Transcript(rules, strategy.after)
    last_turn = (None if rules.weights else rules.max_guesses) or math.inf
    played: Played = tuple((guess, reply) for guess, reply, _ in clues_of(before))
    pending = [(strategy.tree, NO_REPLY, played, secrets_after(before, strategy.counts_misses))]
    while pending:
        node, reply, played, secrets = pending.pop()
        guess, turn = read(node.guess), len(played) + 1
        if not node.next and len(secrets) == 1 and secrets[0][0] == guess and turn <= last_turn:
            yield Visit(node, reply, turn, 1, True, None)
            continue
        losers = [secret for secret in secrets if secret[0] != guess]
        parts, wins = cut(losers, guess, feedback), len(losers) < len(secrets)
        failure = None
        if secrets and (fault := guesses.fault(guess) or _hard_mode_fault(guess, played, rules)):
            failure = secrets[0][0], f"the guess {node.guess} on turn {turn} {fault}"
        elif secrets and turn > last_turn:
            fault = f"is past the limit of {counted(int(last_turn), 'guess')}"
            failure = secrets[0][0], f"the guess {node.guess} on turn {turn} {fault}"
        elif lost := [(part[0][0], key) for key, part in parts.items() if key not in node.next]:
            code, key = min(lost)
            failure = (
                code,
                f"{node.guess} on turn {turn} has no branch for {feedback.in_words(key)}",
            )
        yield Visit(node, reply, turn, len(secrets), wins, failure)
        pending += [
            (child, key, (*played, (guess, key)), parts.get(key, []))
            for key, child in reversed(list(node.next.items()))
        ]


def _hard_mode_fault(guess: Code, played: Played, rules: Rules) -> str | None:
    """Why hard mode forbids the guess after these turns, if the rules have it and it does."""
    speller, feedback = spelling(rules), feedback_of(rules)
    for earlier, reply in played if rules.hard else ():
        marks = feedback.marks(reply)
        shown = Counter(own for own, mark in zip(earlier, marks, strict=True) if mark != ABSENT)
        moved = [at for at, mark in enumerate(marks) if mark == RIGHT and guess[at] != earlier[at]]
        if moved:
            need = f"{speller.symbols[earlier[moved[0]]]} in place {moved[0] + 1}"
        elif lacking := list(shown - Counter(guess)):
            name, times = speller.symbols[lacking[0]], shown[lacking[0]]
            need = name if times == 1 else f"{name} {times} times"
        else:
            continue
        turn = f"{speller.write(earlier)} {feedback.write(reply)}"
        return f"breaks hard mode: after {turn} it must have {need}"
    return None


def secrets_after(game: Transcript, counts_misses: bool = False) -> list[Secret]:
    """The secrets that fit the game, ascending, less its misses unless nothing else fits."""
    feedback = feedback_of(game.rules)
    bits_of = code_bits if feedback.follows_from_counts else lambda _: (0, 0)  # as `cut` needs
    secrets = [(code, *bits_of(code)) for code in secret_space(game.rules)]
    for guess, told, _ in clues_of(game):
        parts = cut(secrets, guess, feedback)
        secrets = sorted(s for key, part in parts.items() if feedback.fits(key, told) for s in part)
    played = set() if counts_misses else {clue.guess for clue in clues_of(game)}
    return [secret for secret in secrets if secret[0] not in played] or secrets


def cut(secrets: list[Secret], guess: Code, feedback: Feedback) -> dict[AnyReply, list[Secret]]:
    """The secrets by their replies, each part in ascending order."""
    parts = defaultdict(list)
    if not feedback.follows_from_counts:
        for secret in secrets:
            parts[feedback.score(secret[0], guess)].append(secret)
        return parts
    placed, used = code_bits(guess)
    replies = _replies_by_counts(feedback)
    for secret in secrets:
        parts[replies((placed & secret[1]).bit_count(), (used & secret[2]).bit_count())].append(
            secret
        )
    return parts


@cache
def _replies_by_counts(feedback: Feedback) -> Callable[[int, int], AnyReply]:
    return cache(feedback.of_counts)
