"""`solve`: checks the request, and hands it to the builder that it asks for."""

import math
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from typing import Literal

from pegwise.core.arguments import as_count, as_seconds, check_progress
from pegwise.core.codes import Code, CodeLike, codes_in
from pegwise.core.errors import ClusterError, FileError, LimitError, OptionError, PegwiseError
from pegwise.core.quoting import quoted
from pegwise.core.rules import (
    Rules,
    feedback_of,
    is_standard,
    read_legal,
    require_rules,
    spelling,
)
from pegwise.engine import machine
from pegwise.engine.prices import Prices
from pegwise.engine.ranking import Measure
from pegwise.formats.files import PathLike, check_distinct, check_writable
from pegwise.formats.rules_json import stored_rules, stored_version
from pegwise.formats.transcripts.earlier_turns import as_transcript
from pegwise.position import Position
from pegwise.records.strategy import MAX_DEPTH
from pegwise.records.transcript import Transcript
from pegwise.solving import greedy, proof_limits
from pegwise.solving.objectives import (
    WHOLE_GAME_OBJECTIVES,
    Aim,
    ObjectiveName,
    check_aim,
    counting_bound,
)
from pegwise.solving.opponents import Opponent, price_list
from pegwise.solving.optimal import optimal_answer
from pegwise.solving.request import Answer, Request, solution_of
from pegwise.solving.solution import Progress, Solution, SolveInterrupted

# Turns that were read with reply="black" imply that feedback.
_BLACKS_ONLY = "black-white", "black"


def solve(
    rules: Rules,
    *,
    strategy: str | Measure = "optimal",
    objective: ObjectiveName | Literal["duel"] = "average",
    prices: Iterable[float] | None = None,
    against: Opponent | None = None,
    max_guesses: int | None = None,
    consistent: bool = False,
    first: CodeLike | None = None,
    after: Transcript | str | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
    checkpoint: PathLike | None = None,
    scheduler: str | None = None,
    certificate: PathLike | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Solution:
    """Build a strategy: by default an optimal one, with proof.

    The objective is the least total ("average"); the least worst case and then the least total
    ("worst"); or the least worst case, the fewest secrets that take that long, and then the least
    total ("crush"); or the most wins `against` a strategy or a histogram ("duel"). With `prices`,
    what a secret costs on each turn, it is the least cost. `strategy` may instead name a one-step
    strategy, such as "knuth", or be a function from a guess's part sizes to a score to minimise.

    `consistent` allows only guesses that could be the secret. Turns count from the start of the
    game, those in `after` included. `progress` is called about ten times a second on the caller's
    thread; an exception from it ends the search.

    After `time_limit` seconds the result is the best tree so far, with a lower bound; Ctrl-C then
    raises SolveInterrupted, which holds the same. `checkpoint` is a file from which a stopped
    search goes on, and `scheduler` is the address of a Dask cluster to prove on.

    `certificate` is a file for the proof of the lower bound, which `verify` can check. It is
    written after the search, and outside the time limit.
    """
    started = time.monotonic()
    require_rules(rules)
    if isinstance(after, Transcript) and (rules.feedback, after.rules.feedback) == _BLACKS_ONLY:
        rules = replace(rules, feedback="black")
    check_aim(strategy, objective, WHOLE_GAME_OBJECTIVES)
    priced = price_list(rules, objective, prices, against)
    if priced and strategy != "optimal":
        raise OptionError("A one-step strategy takes no prices. Give only one of the two.")
    check_progress(progress)
    if max_guesses is not None:
        max_guesses = as_count("The most guesses", max_guesses)
        if strategy != "optimal":
            raise OptionError("Only the optimal strategy can keep to a limit on guesses.")
    if time_limit is not None:
        time_limit = as_seconds(time_limit)
    if strategy != "optimal" and (time_limit, checkpoint, scheduler) != (None, None, None):
        raise OptionError(
            "Only the optimal strategy takes a time limit, a checkpoint or a scheduler."
        )
    if certificate is not None:
        if strategy != "optimal":
            raise OptionError("Only the optimal strategy has a certificate.")
        check_distinct({"the checkpoint": checkpoint, "The certificate": certificate})
        check_writable(certificate)
        proof_limits.check_size(rules, for_certificate=True)
    if strategy != "optimal" or time_limit:
        greedy.check_size(rules)
    if strategy == "optimal" and (not time_limit or scheduler is not None):
        proof_limits.check_size(rules, scheduler is not None)
    game = as_transcript(after, rules)
    left = Position.of(game).going_on()
    request = Request(
        game,
        left.secrets,
        None if first is None else read_legal(rules, first, "guess"),
        bool(consistent),
        machine.thread_count(threads),
        machine.memory_bytes(memory),
        progress,
    )
    made_by: dict[str, object] = {
        "strategy": strategy if isinstance(strategy, str) else "custom",
        "objective": objective if strategy == "optimal" else None,
        "max_guesses": max_guesses,
        "consistent": request.consistent,
        "first": request.first and spelling(rules).write(request.first),
    }
    made_by |= priced.given if priced else {}

    def solution(answer: Answer) -> Solution:
        plain = solution_of(game, request.count, answer, made_by, started)
        if not (priced and plain.feasible):
            return plain
        # The search bounds the cost, and of the total only counting says anything.
        floor = request.sunk + counting_bound(request.count, rules)
        return replace(plain, lower_bound=floor, **priced.figures(plain.histogram))

    def certified(answer: Answer) -> Solution:
        found = solution(answer)
        if certificate is not None:
            theorem = certify.theorem_of(request, objective, priced, max_guesses, answer)
            certify.write_certificate(certificate, theorem, request, found)
        return found

    if certificate is not None:
        from pegwise.solving import certify

        certify.memo_bytes(request)  # under a time limit, nothing else would refuse it in time
    if not request.count:
        return certified(Answer(None))
    _check_position(game, left, request.first, request.consistent)
    turns_left = None if max_guesses is None else max_guesses - len(game.turns)
    if prices is None and (turns_left is None or turns_left > MAX_DEPTH):
        _check_depth(request, for_least_total=strategy == "optimal" and objective == "average")
    if strategy != "optimal":
        return solution(greedy.one_step_answer(request, strategy))

    aim = Aim("average" if objective == "duel" else objective, turns_left)
    if priced:
        own = Prices(priced.in_units(len(game.turns), turns_left, request.count)[0])
        aim = Aim("average", len(own.by_turn), own)
    best: Answer | None = None
    try:
        with ExitStack() as stack:
            store = cluster = None
            deadline = time_limit and started + time_limit
            if checkpoint is not None:
                from pegwise.solving.checkpoint import Checkpoint

                version = stored_version(game)
                question = {"rules": stored_rules(rules, version), "after": game.turns, **made_by}
                store = stack.enter_context(Checkpoint(checkpoint, question, version))
            if scheduler is not None:
                from pegwise.solving.runners.cluster import Cluster

                worker_memory = None if memory is None else request.memory
                cluster = stack.enter_context(Cluster(scheduler, request, worker_memory, deadline))
            if deadline:
                from pegwise.solving.anytime import Anytime

                search = Anytime(request, aim, deadline, store, cluster)
                try:
                    best = search.run()
                finally:
                    best = best or search.answer()
                del search  # frees its memos
            else:
                best = optimal_answer(request, aim, store, cluster)
        return certified(best)
    except KeyboardInterrupt:
        if not (best and best.tree):
            raise
        raise SolveInterrupted(solution(best)) from None
    except (PegwiseError, MemoryError) as error:
        if best and (best.tree or isinstance(error, FileError | ClusterError)):
            error.solution = solution(best)  # type: ignore[union-attr]
        raise


def _check_position(
    game: Transcript, left: Position, opening: Code | None, consistent: bool
) -> None:
    rules = game.rules
    if left.is_won:
        raise OptionError("That game is already won. Leave out the winning turn.")
    for note in left.notes:
        warnings.warn(note, RuntimeWarning, stacklevel=3)
    if consistent and opening and opening not in left:
        raise OptionError(
            f"The first guess {quoted(spelling(rules).write(opening))} cannot be the secret, so a "
            "consistent strategy cannot play it."
        )


def _check_depth(request: Request, for_least_total: bool) -> None:
    if longest_game(request.secrets, request.game.rules, for_least_total) > MAX_DEPTH:
        raise LimitError(
            f"Some games would last over {MAX_DEPTH} turns, the limit for a strategy. "
            "Use a smaller game."
        )


def longest_game(secrets: bytes, rules: Rules, for_least_total: bool) -> int:
    """Turns that some game will take, where that is plain: anagrams, blacks only, or few pegs.

    A guess may rule out only its own symbols. The turns at the end are those of the optimal
    trees of smaller alphabets, where the least total costs about one symbol more.
    """
    pegs = rules.pegs
    count, symbols = len(secrets) // pegs, len(set(secrets))
    if pegs > 2 and feedback_of(rules).tells == ("shared",):
        return max(Counter(bytes(sorted(code)) for code in codes_in(secrets, pegs)).values())
    if feedback_of(rules).tells == ("black",) and count == symbols**pegs:
        return symbols
    if pegs != 2 or not is_standard(rules):
        return count if pegs == 1 else 0
    if count < symbols * (symbols - 1):
        return math.isqrt(count) // 2
    return (symbols + 3 + (count == symbols**2) + for_least_total) // 2
