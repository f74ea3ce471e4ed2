"""The exact search's limits, its memory, and its reply table."""

from functools import partial

from pegwise import _native
from pegwise.core.errors import LimitError
from pegwise.core.rules import Rules, guess_space
from pegwise.core.space import how_many
from pegwise.engine import machine
from pegwise.engine.thread_pool import ThreadPool
from pegwise.solving import greedy
from pegwise.solving.objectives import Prices

MAX_PEGS = 8
MAX_GUESSES = 65_535

THRESHOLDS = _native.Thresholds()

_MB = 2**20
LEAST_MEMO, MOST_MEMO = 2 * _MB, 4096 * _MB
_INTERPRETER = 40 * _MB
_BYTES_PER_THREAD_AND_GUESS = 1_000
_BYTES_PER_NODE = 600
_CELLS_PER_JOB = 4 * _MB


def check_size(rules: Rules, has_scheduler: bool = False) -> None:
    if rules.pegs > MAX_PEGS or rules.guess_count > MAX_GUESSES:
        limit = "--time-limit with no --scheduler" if has_scheduler else "--time-limit"
        advice = (
            f"Use {limit} for a good tree with no proof, or --strategy larmouth."
            if greedy.can_build(rules)
            else "Use fewer pegs or symbols."
        )
        raise LimitError(
            f"The exact search is limited to {MAX_PEGS} pegs and {MAX_GUESSES:,} guesses; these "
            f"rules have {rules.pegs:,} and {how_many(rules.guess_count)}.\n{advice}"
        )


def memo_size(rules: Rules, secrets: int, threads: int, memory: int) -> int:
    """As much memo as the game can use and the memory allows."""
    guesses = rules.guess_count
    fixed = _INTERPRETER + secrets * (guesses + 128 + _BYTES_PER_NODE)
    per_thread = guesses * _BYTES_PER_THREAD_AND_GUESS
    most_threads = (memory - fixed - 2 * LEAST_MEMO) // per_thread
    fixed += threads * per_thread
    if threads > most_threads:
        cures = [f"use --threads {most_threads}"] * (most_threads > 0)
        if not cures and greedy.memory_needed(secrets) <= memory:
            cures.append("do without a proof, as --strategy larmouth or --time-limit can")
        raise machine.short_of_memory(fixed + 2 * LEAST_MEMO, memory, *cures)
    # Touching a page costs time too, so a small game gets a small memo.
    return max(LEAST_MEMO, min(secrets**3 // 8192, memory - fixed - LEAST_MEMO, MOST_MEMO))


def build_table(rules: Rules, secrets: bytes, pool: ThreadPool) -> _native.ReplyTable:
    game = _native.ReplyTable(machine.native_space(guess_space(rules)), secrets, machine.kernels())
    count, step = len(secrets) // rules.pegs, max(1, _CELLS_PER_JOB // rules.guess_count)
    pool.run(partial(game.fill_rows, at, min(at + step, count)) for at in range(0, count, step))
    return game


def new_solver(
    game: _native.ReplyTable, prices: Prices, consistent: bool, memo_bytes: int
) -> _native.Solver:
    return _native.Solver(game, prices.as_list(), consistent, memo_bytes, THRESHOLDS)
