"""The table of every secret's reply to every guess, which the exact search reads."""

from dataclasses import replace
from functools import lru_cache, partial

from pegwise import _native
from pegwise.core.cures import Cure
from pegwise.core.errors import LimitError
from pegwise.core.feedback import AnyReply
from pegwise.core.rules import Rules, feedback_of, guess_space
from pegwise.core.space import Space
from pegwise.engine import listing
from pegwise.engine.extension import kernels, native_space
from pegwise.engine.thread_pool import ThreadPool

MAX_TABLE_PEGS = 8  # unless the guesses are a list
MAX_GUESSES = 65_535
MAX_REPLIES = 256  # to one guess, the win included

SearchTable = _native.ReplyTable

NO_PROOF = Cure("Use {} for a good tree with no proof.", "time_limit")
ONE_STEP = Cure("{} is quicker still.", "strategy", "larmouth")

_CELLS_PER_JOB = 4 * 2**20


class TooManyReplies(LimitError):
    """Some guess has more than MAX_REPLIES different replies."""


def fits_a_table(guesses: Space) -> bool:
    """Whether the guesses are few and short enough for the exact search."""
    return guesses.pegs <= most_pegs(guesses) and guesses.size <= MAX_GUESSES


def most_pegs(guesses: Space) -> int:
    """The longest guesses of this kind that a table can take."""
    return listing.MAX_ENGINE_PEGS if guesses.listed else MAX_TABLE_PEGS


@lru_cache(maxsize=16)
def count_bags(guesses: Space, feedback: str) -> int:
    """About how many bags of symbols the search groups the guesses in. Zero if it uses none."""
    return _native.count_bags(native_space(guesses), guesses.size, feedback)


def table_bytes(guesses: Space, feedback: str, secrets: int) -> int:
    """The size of the table. With bags it has no replies, but far fewer totals."""
    bags = count_bags(guesses, feedback)
    return min(secrets, bags) * bags if bags else secrets * guesses.size


def build_table(
    guesses: Space, feedback: str, secrets: bytes, pool: ThreadPool | None = None
) -> SearchTable:
    """The table for these secrets, given ascending and end to end. Raises TooManyReplies."""
    has_bags = bool(count_bags(guesses, feedback))
    table = SearchTable(native_space(guesses), feedback, secrets, kernels(), has_bags)
    if has_bags:
        return table
    shares = -(-len(secrets) // guesses.pegs * guesses.size // _CELLS_PER_JOB)
    try:
        if pool:
            pool.run(partial(table.fill, share, shares) for share in range(shares))
        else:
            table.fill(0, 1)
    except _native.TooManyReplies:
        raise TooManyReplies(
            f"The exact search is limited to {MAX_REPLIES} different replies to one guess, and "
            "these secrets give more.",
            NO_PROOF,
            ONE_STEP,
        ) from None
    return table


def score_all(rules: Rules, secrets: bytes, guesses: bytes) -> tuple[bytes, list[AnyReply]]:
    """For each guess and then each secret, the 32-bit place of its reply; and those replies."""
    space, decode = native_space(guess_space(rules)), feedback_of(rules).decode
    places, numbers = _native.score_all(space, rules.feedback, kernels(), secrets, guesses)
    return places, [decode(number, rules.pegs) for number in numbers]


def short_alphabet(guesses: Space, secrets: bytes) -> tuple[bytes, Space]:
    """The symbols worth guessing against these secrets, and the guesses in those, renumbered."""
    kept = native_space(guesses).useful_symbols(secrets)
    lead, blank = (
        None if s is None else kept.index(s) for s in (guesses.barred_lead, guesses.blank)
    )
    return kept, replace(guesses, symbols=len(kept), barred_lead=lead, blank=blank)
