"""Which games the exact search can take, and the memory that it gives them."""

import math
from dataclasses import replace

from pegwise.core.errors import Cure, LimitError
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


def memo_size(
    rules: Rules, secrets: int, threads: int, memory: int, space: Space | None = None
) -> int:
    """As much memo as the game can use and the memory allows. By default, for all its guesses."""
    space = space or guess_space(rules)
    guesses = space.size
    table = reply_tables.table_bytes(space, rules.feedback, secrets)
    fixed = _INTERPRETER + table + secrets * (128 + _BYTES_PER_NODE)
    per_thread = guesses * _BYTES_PER_THREAD_AND_GUESS
    # Touching a page costs time too, so a small game gets a small memo.
    useful = int(hardness(rules, secrets) ** 3) // 8192
    if not has_few_replies(rules):
        fixed += secrets * guesses
        per_thread += per_thread + min(2 * secrets * guesses, _MOST_SHORT_TABLES)
    if guess_space(rules).listed or not has_few_replies(rules):
        useful = max(useful, 4 * secrets * guesses)
    most_threads = (memory - fixed - 2 * LEAST_MEMO) // per_thread
    fixed += threads * per_thread
    if threads > most_threads:
        cures = [Cure("Or use {}.", "threads", most_threads)] * (most_threads > 0)
        if not cures and greedy.memory_needed(secrets) <= memory:
            cures += NO_PROOF, ONE_STEP
        raise machine.short_of_memory(fixed + 2 * LEAST_MEMO, memory, *cures)
    return max(LEAST_MEMO, min(useful, memory - fixed - LEAST_MEMO, MOST_MEMO))
