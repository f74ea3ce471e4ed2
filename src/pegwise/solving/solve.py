"""`solve`: checks the request, and hands it to the builder that it asks for."""

import time
import warnings
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from typing import Literal

from pegwise.audit.verifier import verify
from pegwise.core.arguments import as_count, as_seconds, check_progress
from pegwise.core.codes import CodeLike
from pegwise.core.cures import Cure
from pegwise.core.errors import Caution, ClusterError, FileError, OptionError, PegwiseError
from pegwise.core.grammar import counted
from pegwise.core.rules import Rules, require_rules, with_limits
from pegwise.engine import machine
from pegwise.engine.ranking import Measure
from pegwise.formats.files import PathLike
from pegwise.formats.transcripts.earlier_turns import as_transcript, rules_implied_by
from pegwise.position import Position
from pegwise.records.strategy import Strategy, too_deep
from pegwise.records.transcript import Transcript
from pegwise.solving import greedy, proof_limits
from pegwise.solving.answers import TreeAnswer, solution_of
from pegwise.solving.checks import (
    check_below_and_start,
    check_means,
    check_position,
    checked_prices,
)
from pegwise.solving.counting import counting_bound
from pegwise.solving.objectives import WHOLE_GAME_OBJECTIVES, ObjectiveName, check_aim
from pegwise.solving.opponents import Opponent
from pegwise.solving.optimal import optimal_answer
from pegwise.solving.request import Request
from pegwise.solving.solution import Progress, Solution, SolveInterrupted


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
    below: int | None = None,
    start: Strategy | None = None,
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

    Under weights the result is the best tree that was found, which is never `proven`. It may lose
    games at the limit.

    `max_guesses` takes the place of the rules' own limit, which a one-step strategy does not mind.
    `consistent` allows only guesses that could be the secret. Turns count from the start of the
    game, those in `after` included. `progress` is called about ten times a second on the caller's
    thread; an exception from it ends the search.

    With `below`, only a total under it counts: if there is none, the result is proven and not
    feasible. `start` is a strategy to begin with as the best so far. The result is never worse.

    After `time_limit` seconds the result is the best tree so far, with a lower bound; Ctrl-C then
    raises SolveInterrupted, which holds the same. `checkpoint` is a file from which a stopped
    search goes on, and `scheduler` is the address of a Dask cluster to prove on.

    `certificate` is a file for the proof of the lower bound, which `verify` can check. It is
    written after the search, and outside the time limit.
    """
    started = time.monotonic()
    require_rules(rules)
    rules = rules_implied_by(after, rules)
    check_aim(strategy, objective, WHOLE_GAME_OBJECTIVES)
    given_prices = checked_prices(rules, objective, prices, against)
    if given_prices and strategy != "optimal":
        raise OptionError("A one-step strategy takes no prices. Give only one of the two.")
    objective_name = objective if prices is None else "prices"
    if below is not None:
        below = as_count("The total to be below", below)
    check_below_and_start(rules, strategy, objective_name, below, start is not None)
    check_progress(progress)
    if max_guesses is not None:
        max_guesses = as_count("The most guesses", max_guesses)
        if strategy != "optimal":
            raise OptionError("Only the optimal strategy can keep to a limit on guesses.")
        if rules.weights or rules.max_guesses not in (None, max_guesses):
            rules = with_limits(rules, rules.hard, max_guesses)
    elif strategy == "optimal":
        max_guesses = rules.max_guesses
    if time_limit is not None:
        time_limit = as_seconds(time_limit)
    check_means(rules, strategy, time_limit, checkpoint, scheduler, certificate)
    position = Position.of(as_transcript(after, rules)).going_on()
    # Whether `consistent` allows it is checked with the request, since that has its own message.
    first_guess = None if first is None else position.read_guess(first)
    if consistent:
        position = position.among_candidates()
    request = Request(
        position=position,
        strategy=strategy,
        objective_name=objective_name,
        given_prices=given_prices,
        max_guesses=max_guesses,
        first=first_guess,
        below=below,
        threads=machine.thread_count(threads),
        memory=machine.memory_bytes(memory),
        worker_memory=None if memory is None else machine.memory_bytes(memory),
        started=started,
        deadline=None if time_limit is None else started + time_limit,
        checkpoint=checkpoint,
        scheduler=scheduler,
        certificate=certificate,
        progress=progress,
    )
    if certificate is not None:  # under a time limit, nothing else would refuse it in time
        proof_limits.check_memory(position, 1, request.memory)
    if not position.count:
        return _certified_solution(request, TreeAnswer(None))
    check_position(request)
    if start is not None:
        from pegwise.solving.checked_start import checked_start

        request = replace(request, start=checked_start(start, request))
    if strategy != "optimal":
        return _one_step_solution(request)
    return _weighted_solution(request) if rules.weights else _optimal_solution(request)


def _weighted_solution(request: Request) -> Solution:
    """The planner's best tree. Ctrl-C carries the best so far."""
    from pegwise.solving.weighted import WeightedSearch, check_weighted

    check_weighted(request)
    search = WeightedSearch(request)
    try:
        search.run()
    except KeyboardInterrupt:
        if best := search.answer():
            raise SolveInterrupted(_solution(request, best)) from None
        raise
    if not (best := search.answer()):
        raise too_deep()
    return _solution(request, best)


def _one_step_solution(request: Request) -> Solution:
    """The one-step tree. If it outlasts the rules' limit, it is for the game with no limit."""
    answer, position = greedy.one_step_answer(request), request.position
    rules, limit = position.rules, position.rules.max_guesses
    if limit and (late := sum(answer.histogram[limit:])):
        caution = Caution(
            f"A one-step strategy does not mind the limit of {counted(limit, 'guess')}, and this "
            f"one finds {counted(late, 'secret')} later.",
            Cure("Leave out {} for a tree that minds it.", "strategy"),
        )
        warnings.warn(caution, stacklevel=3)
        if not rules.weights:  # only then may a tree lose games
            unlimited = with_limits(rules, rules.hard, None)
            request = replace(request, position=position.under(unlimited))
    return _solution(request, answer)


def _optimal_solution(request: Request) -> Solution:
    """Search by the request's means. A stop or an error carries the best solution so far."""
    best: TreeAnswer | None = None
    try:
        with ExitStack() as stack:
            checkpoint = cluster = None
            if request.checkpoint is not None:
                from pegwise.solving.checkpoint import Checkpoint

                opened = Checkpoint.of(request.checkpoint, request.position, request.made_by)
                checkpoint = stack.enter_context(opened)
            if request.scheduler is not None:
                from pegwise.solving.runners.cluster import Cluster

                cluster = stack.enter_context(Cluster(request.scheduler, request))
            if request.deadline is None:
                best = optimal_answer(request, checkpoint, cluster)
            else:
                from pegwise.solving.anytime import Anytime

                search = Anytime(request, checkpoint, cluster)
                try:
                    best = search.run()
                finally:
                    best = best or search.answer()
                del search  # frees its memos
        return _certified_solution(request, best)
    except KeyboardInterrupt:
        if not (best and best.tree):
            raise
        raise SolveInterrupted(_solution(request, best)) from None
    except (PegwiseError, MemoryError) as error:
        if best and (best.tree or isinstance(error, FileError | ClusterError)):
            error.solution = _solution(request, best)  # type: ignore[union-attr]
        raise


def _solution(request: Request, answer: TreeAnswer) -> Solution:
    """The answer as users see it: weighted if the rules are, and with its cost at given prices."""
    solution = solution_of(request.position, answer, request.made_by, request.started)
    if solution.feasible is False and request.below:
        return replace(solution, lower_bound=max(request.below, counting_bound(request.position)))
    if solution.rules.weights and solution.strategy:
        replay = verify(solution.strategy)
        return replace(solution, average=replay.average, lost=replay.lost)
    if not (request.given_prices and solution.feasible):
        return solution
    # The search bounds the cost, and of the total only counting says anything.
    figures = request.given_prices.figures(solution.histogram)
    return replace(solution, lower_bound=counting_bound(request.position), **figures)


def _certified_solution(request: Request, answer: TreeAnswer) -> Solution:
    """The same, once the certificate is written, if one is asked for."""
    solution = _solution(request, answer)
    if request.certificate is not None:
        from pegwise.solving.certify import write_certificate

        write_certificate(request.certificate, request, answer, solution)
    return solution
