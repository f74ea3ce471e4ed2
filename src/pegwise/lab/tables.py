"""`reply_table`: every secret's reply to every guess, as a NumPy array."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pegwise.core.cures import COMMAND, Cure
from pegwise.core.errors import LimitError
from pegwise.core.feedback import AnyReply
from pegwise.core.rules import MAX_LISTED, Rules, guess_space, require_rules, secret_space, spelling
from pegwise.core.space import how_many
from pegwise.engine.extension import count_losing
from pegwise.engine.listing import MAX_ENGINE_PEGS, can_list
from pegwise.engine.reply_tables import score_all

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_CELLS = 2**31

_CELLS_PER_CALL = 2**18  # they stay in the cache
_LEAST_GUESSES_PER_CALL = 16  # each call lays the secrets out anew


@dataclass(frozen=True, kw_only=True, eq=False)
class ReplyTable:
    """Every reply: `replies[table[s, g]]` is that of `secrets[s]` to `guesses[g]`. All ascend."""

    rules: Rules
    secrets: tuple[str, ...] = field(repr=False)
    guesses: tuple[str, ...] = field(repr=False)
    replies: tuple[AnyReply, ...] = field(repr=False)
    table: "NDArray[Any]"


def reply_table(rules: Rules) -> ReplyTable:
    """Score every secret against every guess. The array is read-only."""
    import numpy as np

    require_rules(rules)
    if (
        not can_list(guess_space(rules), MAX_LISTED)
        or rules.secret_count * rules.guess_count > MAX_CELLS
    ):
        raise LimitError(
            f"A reply table is limited to {MAX_CELLS:,} cells, {MAX_LISTED:,} guesses and "
            f"{MAX_ENGINE_PEGS} pegs; these rules have {how_many(rules.secret_count)} secrets and "
            f"{how_many(rules.guess_count)} guesses of {rules.pegs:,}.",
            Cure("{} scores one guess at a time.", "partition", COMMAND),
        )
    secrets, guesses = list(secret_space(rules)), list(guess_space(rules))
    by_guess = np.empty((len(guesses), len(secrets)), np.min_scalar_type(count_losing(rules) + 1))
    step = max(_LEAST_GUESSES_PER_CALL, _CELLS_PER_CALL // len(secrets))
    blocks = [slice(first, first + step) for first in range(0, len(guesses), step)]
    # Replies are numbered as they are met, and then again in ascending order.
    all_secrets, number_of = b"".join(secrets), dict[AnyReply, int]()
    for block in blocks:
        places, own = score_all(rules, all_secrets, b"".join(guesses[block]))
        numbers = np.array(
            [number_of.setdefault(reply, len(number_of)) for reply in own], by_guess.dtype
        )
        by_guess[block] = numbers.take(np.frombuffer(places, np.uint32)).reshape(-1, len(secrets))
    replies = sorted(number_of)
    ascending = np.argsort([number_of[reply] for reply in replies]).astype(by_guess.dtype)
    for block in blocks:
        by_guess[block] = ascending.take(by_guess[block])
    by_guess.flags.writeable = False
    write = spelling(rules).write_many
    return ReplyTable(
        rules=rules,
        secrets=tuple(write(secrets)),
        guesses=tuple(write(guesses)),
        replies=tuple(replies),
        table=by_guess.T,
    )
