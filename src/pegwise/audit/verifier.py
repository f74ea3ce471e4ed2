"""Replays a strategy against every secret. It shares no code with the search."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from pegwise.core.codes import Code, code_bits
from pegwise.core.errors import LimitError
from pegwise.core.feedback import AnyReply, Feedback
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
    found: Counter[int] = Counter()
    failures = []
    secrets = 0
    for visit in visits:
        secrets = max(secrets, visit.secrets)
        if visit.wins:
            found[visit.turn] += 1
        if visit.failure:
            failures.append(visit.failure)
    rules = strategy.rules
    notes = (COUNTS_MISSES,) if strategy.counts_misses else ()
    failed = Verification(rules=rules, valid=False, secrets=secrets, notes=notes)
    if failures:
        code, reason = min(failures)
        return replace(failed, secret=spelling(rules).write(code), reason=reason)
    if not secrets:
        return replace(failed, reason="no secret agrees with the turns before the strategy starts")
    total, worst = sum(turn * count for turn, count in found.items()), max(found)
    return Verification(
        rules=rules,
        valid=True,
        secrets=secrets,
        total=total,
        average=total / secrets,
        worst=worst,
        histogram=tuple(found[turn] for turn in range(1, worst + 1)),
        notes=notes,
    )


def replay(strategy: Strategy) -> Iterator[Visit]:
    """Visit every node in preorder, those that no secret reaches included."""
    rules = strategy.rules
    if rules.secret_count > MAX_SECRETS:
        raise LimitError(
            f"These rules have {how_many(rules.secret_count)} secrets, and a strategy can be "
            f"replayed against {MAX_SECRETS:,} at most. Check that they are the right rules."
        )
    read, guesses = spelling(rules).read, guess_space(rules)
    feedback = feedback_of(rules)
    secrets = secrets_after(Transcript(rules, strategy.after), strategy.counts_misses)
    pending: list[tuple[Node, AnyReply, int, list[Secret]]]
    pending = [(strategy.tree, NO_REPLY, len(strategy.after) + 1, secrets)]
    while pending:
        node, reply, turn, secrets = pending.pop()
        guess = read(node.guess)
        if not node.next and len(secrets) == 1 and secrets[0][0] == guess:
            yield Visit(node, reply, turn, 1, True, None)
            continue
        losers = [secret for secret in secrets if secret[0] != guess]
        parts, wins = cut(losers, guess, feedback), len(losers) < len(secrets)
        failure = None
        if secrets and (fault := guesses.fault(guess)):
            failure = secrets[0][0], f"the guess {node.guess} on turn {turn} {fault}"
        elif lost := [(part[0][0], key) for key, part in parts.items() if key not in node.next]:
            code, key = min(lost)
            failure = (
                code,
                f"{node.guess} on turn {turn} has no branch for {feedback.in_words(key)}",
            )
        yield Visit(node, reply, turn, len(secrets), wins, failure)
        branches = reversed(list(node.next.items()))
        pending += [(child, key, turn + 1, parts.get(key, [])) for key, child in branches]


def secrets_after(game: Transcript, counts_misses: bool = False) -> list[Secret]:
    """The secrets that fit the game, ascending, less its misses unless nothing else fits."""
    feedback = feedback_of(game.rules)
    secrets = [(code, *code_bits(code)) for code in secret_space(game.rules)]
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
