"""Finds a smallest set of turns that cannot all be true."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from pegwise.core.clues import Clue
from pegwise.core.codes import Code, code_bits
from pegwise.core.feedback import AnyReply, Feedback
from pegwise.referee.effort import Effort, OutOfEffort
from pegwise.referee.judges import Judge

_UNITS_PER_STEP = 1e-6


def smallest_conflict(
    judge: Judge,
    feedback: Feedback,
    clues: Sequence[Clue],
    known: Sequence[int],
    needed: Collection[int],
    effort: Effort,
) -> list[int]:
    """A smallest conflict, as indexes. `known` is some conflict, and every one holds `needed`.

    A conflict has, for every secret, a turn which that secret misses. So take a smallest set that
    does this for the secrets seen so far. If it is a conflict, none is smaller; if it is not, the
    secret that fits it is the next to be seen.
    """
    replies_of = _scorer(feedback, [clue.guess for clue in clues])
    missed = [1 << turn for turn in needed]
    size = len(missed)
    while size < len(known):
        chosen = _hitting_set(missed, size, effort)
        if chosen is None:
            size += 1
            continue
        turns = [turn for turn in range(len(clues)) if chosen >> turn & 1]
        rest = [clue for turn, clue in enumerate(clues) if not chosen >> turn & 1]
        secret = judge.find([clues[turn] for turn in turns], effort, wishes=rest)
        if secret is None:
            return turns
        pairs = enumerate(zip(replies_of(secret), clues, strict=True))
        missed.append(
            sum(1 << at for at, (reply, clue) in pairs if not feedback.fits(reply, clue.reply))
        )
        missed.sort(key=int.bit_count)
    return list(known)


def _scorer(feedback: Feedback, guesses: list[Code]) -> Callable[[Code], list[AnyReply]]:
    """A function that gives a secret's replies to all the guesses. Long games call it often."""
    of_counts, bits = feedback.of_counts, list(map(code_bits, guesses))

    def replies_of(secret: Code) -> list[AnyReply]:
        if not feedback.follows_from_counts:
            return [feedback.score(secret, guess) for guess in guesses]
        placed, used = code_bits(secret)
        return [of_counts((placed & p).bit_count(), (used & u).bit_count()) for p, u in bits]

    return replies_of


def _hitting_set(sets: list[int], size: int, effort: Effort) -> int | None:
    """A set of at most `size` bits with one in each of the sets, or None."""
    if not sets:
        return 0
    effort.spend(len(sets) * _UNITS_PER_STEP)
    options = sets[0] if size else 0
    tried = 0
    while options:
        bit = options & -options
        rest = _hitting_set([bits & ~tried for bits in sets if not bits & bit], size - 1, effort)
        if rest is not None:
            return rest | bit
        tried |= bit
        options ^= bit
    return None


def shrunk_conflict(
    judge: Judge, clues: Sequence[Clue], known: Sequence[int], effort: Effort
) -> list[int]:
    """The conflict less the turns, in ever smaller runs, that the effort shows it can spare."""
    conflict = list(known)
    run, per_try = len(conflict), effort.units / 5
    while run > 1:
        run = (run + 1) // 2
        at = 0
        while at < len(conflict):
            rest = conflict[:at] + conflict[at + run :]
            with suppress(OutOfEffort):
                if rest and not judge.find([clues[turn] for turn in rest], effort.portion(per_try)):
                    conflict = rest
                    continue
            at += run
    return conflict
