"""A second pass, once the answer is known, that writes the proof of its lower bound."""

from dataclasses import replace
from functools import partial

from pegwise.audit.theorem import Theorem
from pegwise.core.rules import guess_space
from pegwise.engine.prices import Prices
from pegwise.engine.reply_tables import Certifier, build_table, new_solver
from pegwise.engine.thread_pool import ThreadPool
from pegwise.formats.certificates import certificate_writer
from pegwise.formats.files import PathLike
from pegwise.records.given_prices import GivenPrices
from pegwise.records.strategy import MAX_DEPTH
from pegwise.solving import proof_limits
from pegwise.solving.objectives import perfect_histogram
from pegwise.solving.request import Answer, Request
from pegwise.solving.solution import Progress, Solution


def theorem_of(
    request: Request,
    objective: str,
    prices: GivenPrices | None,
    max_guesses: int | None,
    answer: Answer,
) -> Theorem:
    game = request.game
    # The search ignores such a limit, and so proves more.
    if max_guesses is not None and max_guesses > len(game.turns) + MAX_DEPTH:
        max_guesses = None
    if prices and not prices.is_duel:
        objective = "prices"
    theorem = Theorem(
        game, objective, prices, max_guesses, request.consistent, request.first, answer.at_least
    )
    if answer.tree and answer.lower_bound is None:
        return replace(theorem, at_least=theorem.rating(answer.histogram))
    if answer.at_least:  # counting may say more than a search that had little time
        perfect = [0] * len(game.turns) + perfect_histogram(request.count, game.rules)
        return replace(theorem, at_least=max(answer.at_least, theorem.rating(perfect)))
    return theorem


def memo_bytes(request: Request) -> int:
    """For the search and the index of lemmas together. It refuses too little memory."""
    return proof_limits.memo_size(request.game.rules, request.count, 1, request.memory)


def write_certificate(path: PathLike, theorem: Theorem, request: Request, found: Solution) -> None:
    """A fresh search steers it, so how and where the answer was found makes no difference."""
    rules, goals = request.game.rules, theorem.goals()
    certifier: Certifier | None = None
    done = 0

    def tick() -> None:
        if certifier:
            write(certifier.take_text())
        if request.progress:
            request.progress(
                Progress(
                    fraction=min(
                        1, (done + (certifier.fraction if certifier else 0)) / (len(goals) or 1)
                    ),
                    best_total=found.total,
                    lower_bound=found.lower_bound or 0,
                    max_guesses=None,
                    solution=found,
                )
            )

    tick()  # so that the caller can save the tree first
    with certificate_writer(path, theorem) as write, ThreadPool(request.threads, tick) as pool:
        if not goals:
            return
        table = build_table(guess_space(rules), rules.feedback, request.secrets, pool)
        half = memo_bytes(request) // 2
        for prices, value in goals:
            solver = new_solver(table, Prices(prices or ()), request.consistent, half)
            certifier = Certifier(solver, half)
            pool.run([partial(certifier.prove, value, request.first)], solver.stop)
            write(certifier.take_text())
            done, certifier = done + 1, None
            del solver  # frees the memo before the next is made
