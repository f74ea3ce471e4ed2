"""A second pass, once the answer is known, that writes the proof of its lower bound."""

from dataclasses import replace
from functools import partial

from pegwise.audit.theorem import Theorem
from pegwise.engine.exact_solver import Certifier
from pegwise.engine.prices import NEVER, Prices
from pegwise.engine.thread_pool import ThreadPool
from pegwise.formats.certificates import certificate_writer
from pegwise.formats.files import PathLike
from pegwise.records.strategy import MAX_DEPTH
from pegwise.solving import proof_limits
from pegwise.solving.answers import TreeAnswer
from pegwise.solving.counting import guesses_made, perfect_histogram
from pegwise.solving.exact_search import ExactSearch
from pegwise.solving.request import Request
from pegwise.solving.solution import Progress, Solution


def write_certificate(
    path: PathLike, request: Request, answer: TreeAnswer, found: Solution
) -> None:
    """Write the theorem that the answer amounts to, and its proof. `found` is for `progress`.

    A fresh search steers it, so how and where the answer was found makes no difference.
    """
    theorem = _theorem_of(request, answer)
    goals, done = theorem.goals(), 0
    certifier: Certifier | None = None

    def tick() -> None:
        if certifier:
            write(certifier.take_text())
        if request.progress:
            proved = done + certifier.fraction if certifier else done
            progress = Progress(
                fraction=min(1, proved / (len(goals) or 1)),
                best_total=found.total,
                lower_bound=found.lower_bound or 0,
                solution=found,
            )
            request.progress(progress)

    tick()  # so that the caller can save the tree first
    with certificate_writer(path, theorem) as write, ThreadPool(request.threads, tick) as pool:
        search = ExactSearch(request.position, pool)
        # The solver's memo and the index of lemmas have half each.
        half = proof_limits.memo_size(request.position, 1, request.memory) // 2
        for prices, value in goals:
            solver = search.new_solver(Prices(prices or ()), half)
            certifier = Certifier(solver, half)
            pool.run([partial(certifier.prove, value, request.first)], solver.stop)
            write(certifier.take_text())
            done, certifier = done + 1, None
            del solver  # frees the memo before the next is made


def _theorem_of(request: Request, answer: TreeAnswer) -> Theorem:
    """What the answer proves, in the checker's terms: turns count from the start of the game."""
    position, played = request.position, len(request.position.clues)
    # The search ignores a limit that no strategy could reach, and so proves more.
    is_ignored = (request.turns_left or 0) > MAX_DEPTH
    theorem = Theorem(
        position.transcript(),
        request.objective_name,
        request.given_prices,
        None if is_ignored else request.max_guesses,
        position.consistent,
        request.first,
        at_least=None,
    )
    if answer.at_least:
        worst, penalty, total = answer.at_least
        worst, total = played + max(1, worst), guesses_made(position) + total
        ratings = {"average": (total,), "worst": (worst, total), "crush": (worst, penalty, total)}
        by_search = ratings.get(request.objective_name, (penalty,))
        # Counting may say more than a search that had little time.
        by_counting = theorem.rating((0,) * played + perfect_histogram(position))
        return replace(theorem, at_least=max(by_search, by_counting))
    if answer.tree:
        return replace(theorem, at_least=theorem.rating(answer.histogram))
    if request.below and position.count and request.ceiling < NEVER:
        return replace(theorem, at_least=(request.below,))
    return theorem
