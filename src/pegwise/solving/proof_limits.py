"""Which games the exact search can take, and the memory that it gives them."""

import math
from dataclasses import replace

from pegwise.core.cures import Cure
from pegwise.core.errors import LimitError
from pegwise.core.rules import Rules, guess_space, has_lists, secret_space
from pegwise.core.space import Space, how_many
from pegwise.engine import machine, reply_tables
from pegwise.engine.extension import count_losing, has_few_replies
from pegwise.engine.reply_tables import NO_PROOF, ONE_STEP
from pegwise.solving import greedy

_MB = 2**20
LEAST_MEMO, MOST_MEMO = 2 * _MB, 4096 * _MB
_INTERPRETER = 40 * _MB
_BYTES_PER_THREAD_AND_GUESS = 1_000
_BYTES_PER_NODE = 600
_MOST_SHORT_TABLES = 120 * _MB  # of one thread, where replies are many


def check_size(rules: Rules, has_scheduler: bool = False, for_certificate: bool = False) -> None:
    guesses = guess_space(rules)
    if reply_tables.fits_a_table(guesses):
        return
    cures = [greedy.LIST_THE_GUESSES] * bool(secret_space(rules).listed and not guesses.listed)
    if greedy.can_build(rules) and not for_certificate:
        cures += [Cure("Leave out {}.", "scheduler")] * has_scheduler + [NO_PROOF, ONE_STEP]
    else:
        cures.append(Cure("Use fewer pegs or symbols."))
    raise LimitError(
        f"The exact search is limited to {reply_tables.most_pegs(guesses)} pegs and "
        f"{reply_tables.MAX_GUESSES:,} guesses; these rules have {rules.pegs:,} and "
        f"{how_many(guesses.size)}.",
        *cures,
    )


def hardness(rules: Rules, secrets: int) -> float:
    """How many secrets make as long a search under blacks and whites. Fewer replies go deeper."""
    usual = count_losing(replace(rules, feedback="black-white", secrets=None, guesses=None))
    ratio = usual / count_losing(rules)
    # More replies help less, and what they save a list loses with its symmetry.
    return secrets * (ratio if ratio > 1 else 1 if has_lists(rules) else math.pow(ratio, 0.7))


def memory_needed(rules: Rules, secrets: int, threads: int, space: Space | None = None) -> int:
    """The least in which the search can run, with the interpreter and the tree that it finds."""
    space = space or guess_space(rules)
    table = reply_tables.table_bytes(space, rules.feedback, secrets)
    fixed = _INTERPRETER + table + secrets * (128 + _BYTES_PER_NODE) + 2 * LEAST_MEMO
    per_thread = space.size * _BYTES_PER_THREAD_AND_GUESS
    if not has_few_replies(rules):
        fixed += secrets * space.size
        per_thread += per_thread + min(2 * secrets * space.size, _MOST_SHORT_TABLES)
    return fixed + threads * per_thread


def check_memory(
    rules: Rules, secrets: int, threads: int, memory: int, space: Space | None = None
) -> None:
    if (needed := memory_needed(rules, secrets, threads, space)) <= memory:
        return
    fitting = [n for n in range(1, threads) if memory_needed(rules, secrets, n, space) <= memory]
    cures = []
    if fitting:
        cures = [Cure("Or use {}.", "threads", max(fitting))]
    elif greedy.memory_needed(secrets) <= memory:
        cures = [NO_PROOF, ONE_STEP]
    raise machine.short_of_memory(needed, memory, *cures)


def memo_size(
    rules: Rules, secrets: int, threads: int, memory: int, space: Space | None = None
) -> int:
    """As much memo as the game can use and the memory allows. By default, for all its guesses."""
    space = space or guess_space(rules)
    check_memory(rules, secrets, threads, memory, space)
    spare = memory - memory_needed(rules, secrets, threads, space)
    # Touching a page costs time too, so a small game gets a small memo.
    useful = int(hardness(rules, secrets) ** 3) // 8192
    if guess_space(rules).listed or not has_few_replies(rules):
        useful = max(useful, 4 * secrets * space.size)
    return max(LEAST_MEMO, min(useful, LEAST_MEMO + spare, MOST_MEMO))
