"""Which games the exact search can take, and the memory and time that it needs for them."""

import math

from pegwise.core.cures import Cure
from pegwise.core.errors import LimitError
from pegwise.core.rules import Rules, guess_space, has_lists, secret_space
from pegwise.core.space import Space, how_many
from pegwise.engine import machine, reply_tables
from pegwise.engine.extension import count_losing, has_few_replies
from pegwise.engine.reply_tables import NO_PROOF, ONE_STEP
from pegwise.position import Position
from pegwise.solving import greedy

_MB = 2**20
LEAST_MEMO, MOST_MEMO = 2 * _MB, 4096 * _MB
_INTERPRETER = 40 * _MB
_BYTES_PER_THREAD_AND_GUESS = 1_000
_BYTES_PER_NODE = 600
_MOST_SHORT_TABLES = 120 * _MB  # of one thread, where replies are many


def check_size(rules: Rules, *, has_scheduler: bool = False, for_certificate: bool = False) -> None:
    """Raise LimitError if the guesses are too many or too long. The flags only pick its cures."""
    guesses = guess_space(rules)
    if reply_tables.fits_a_table(guesses):
        return
    cures = [greedy.LIST_THE_GUESSES] if secret_space(rules).listed and not guesses.listed else []
    if for_certificate or not greedy.can_build(rules):
        cures.append(Cure("Use fewer pegs or symbols."))
    elif has_scheduler:
        cures += [Cure("Leave out {}.", "scheduler"), NO_PROOF, ONE_STEP]
    else:
        cures += [NO_PROOF, ONE_STEP]
    raise LimitError(
        f"The exact search is limited to {reply_tables.most_pegs(guesses)} pegs and "
        f"{reply_tables.MAX_GUESSES:,} guesses; these rules have {rules.pegs:,} and "
        f"{how_many(guesses.size)}.",
        *cures,
    )


def memory_needed(position: Position, threads: int, guesses: Space | None = None) -> int:
    """The least bytes in which the search can run, with the interpreter and the tree it finds.

    Here and below, `guesses` is for a search that takes fewer than the position's.
    """
    rules, secrets, guesses = position.rules, position.count, guesses or position.guesses
    table = reply_tables.table_bytes(guesses, rules.feedback, secrets)
    fixed = _INTERPRETER + table + secrets * (128 + _BYTES_PER_NODE) + 2 * LEAST_MEMO
    per_thread = guesses.size * _BYTES_PER_THREAD_AND_GUESS
    if not has_few_replies(rules):
        fixed += secrets**2
        short_tables = (4 if rules.hard else 2) * secrets * guesses.size
        short_tables = min(short_tables, _MOST_SHORT_TABLES)
        if rules.hard:  # a thread may gather the legal replies of all the secrets at once
            short_tables = max(short_tables, secrets * guesses.size)
        per_thread += per_thread + short_tables
    return fixed + threads * per_thread


def check_memory(
    position: Position, threads: int, memory: int, guesses: Space | None = None
) -> int:
    """The bytes that the search leaves to spare. Raises LimitError if it does not fit."""
    if (needed := memory_needed(position, threads, guesses)) <= memory:
        return memory - needed
    fitting = [n for n in range(1, threads) if memory_needed(position, n, guesses) <= memory]
    cures = []
    if fitting:
        cures = [Cure("Or use {}.", "threads", max(fitting))]
    elif greedy.memory_for_tree(position.count) <= memory:
        cures = [NO_PROOF, ONE_STEP]
    raise machine.short_of_memory(needed, memory, *cures)


def memo_size(position: Position, threads: int, memory: int, guesses: Space | None = None) -> int:
    """As many bytes of memo as the game can use and the memory allows. It checks the memory too."""
    spare = check_memory(position, threads, memory, guesses)
    # Touching a page costs time too, so a small game gets a small memo.
    useful = int(_hardness(position) ** 3) // 8192
    if position.guesses.listed or not has_few_replies(position.rules):
        useful = max(useful, 4 * position.count * (guesses or position.guesses).size)
    return max(LEAST_MEMO, min(useful, LEAST_MEMO + spare, MOST_MEMO))


def expected_seconds(position: Position, threads: int) -> float:
    """How long a proof may take, by a power law through measured times. It can be out tenfold."""
    rules = position.rules
    size = _hardness(position) / (2 if position.consistent else 1) / (2 if rules.pegs < 3 else 1)
    if not position.consistent and reply_tables.count_bags(position.guesses, rules.feedback):
        return (size / 6000) ** 6 / threads
    return math.pow(size / 4000, 5.5) / threads


def _hardness(position: Position) -> float:
    """How many secrets make as long a search under the usual feedback. Fewer replies go deeper."""
    rules = position.rules
    # A part takes about as long as the whole game that it is the largest part of.
    secrets = min(rules.secret_count, 3 * position.count)
    ratio = count_losing(Rules(rules.pegs, rules.symbols)) / count_losing(rules)
    if ratio > 1:
        return secrets * ratio
    # More replies help less, and what they save a list loses with its symmetry.
    return secrets if has_lists(rules) else secrets * math.pow(ratio, 0.7)
