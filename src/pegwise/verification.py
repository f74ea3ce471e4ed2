"""`verify`: replays a strategy, and checks a certificate. Nothing here imports the engine."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace

from pegwise.audit import verifier
from pegwise.audit.theorem import ProofError, Theorem
from pegwise.audit.verifier import COUNTS_MISSES, Verification
from pegwise.core.arguments import check_progress
from pegwise.core.cures import Cure
from pegwise.core.errors import FileError, StrategyError
from pegwise.core.quoting import quoted
from pegwise.core.rules import shape_of, spelling
from pegwise.formats.certificates import read_lemmas, read_theorem
from pegwise.formats.files import PathLike, name_of
from pegwise.formats.strategies.storage import contrast_rules
from pegwise.formats.theorems import in_words, priced_figure, restrictions, terms_of
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.records.strategy import Strategy
from pegwise.records.transcript import Transcript, clues_of


def verify(
    strategy: Strategy | None = None,
    *,
    certificate: PathLike | None = None,
    progress: Callable[[float], object] | None = None,
) -> Verification:
    """Play the strategy against every secret, and count the guesses.

    `certificate` is a file from `solve`, whose proof of a lower bound is checked too. It may be
    given alone. `progress` is called often with the share of it that is checked, from 0 to 1.
    """
    check_progress(progress)
    if certificate is None:
        if strategy is None or isinstance(strategy, str | os.PathLike):
            raise StrategyError(
                f"Give a Strategy, such as load_strategy(path), not {quoted(strategy)}.",
                Cure("Give a certificate's path as {}.", "certificate"),
            )
        return verifier.verify(strategy)

    from pegwise.audit.checker import check  # NumPy is slow to import

    result = None if strategy is None else replace(verifier.verify(strategy), optimal=False)
    try:
        theorem = read_theorem(certificate)
        if strategy and strategy.counts_misses != theorem.counts_misses:
            # Only figures for the same secrets can be compared.
            strategy = replace(strategy, counts_misses=theorem.counts_misses)
            replayed = replace(verifier.verify(strategy), optimal=False)
            if result and result.valid and not replayed.valid:
                raise ProofError(
                    "it counts as a secret a guess after which the game went on, and the strategy "
                    "leaves that out. Solve again for a new certificate"
                )
            result = replayed
        rules, secrets = theorem.game.rules, len(theorem.secrets)
        notes = (COUNTS_MISSES,) if theorem.counts_misses else ()
        result = result or Verification(rules=rules, valid=True, secrets=secrets, notes=notes)
        if not result.valid:
            return result
        if strategy:
            theorem = _in_symbols_of(strategy, theorem)
            _check_terms(theorem, strategy, result.histogram)
        check(theorem, read_lemmas(certificate, progress))
    except ProofError as fault:
        if not result:
            raise FileError(f"Cannot read {name_of(certificate)}: {fault}.") from None
        return replace(result, valid=False, reason=f"the certificate is refused: {fault}")
    rating = theorem.rating(result.histogram) if strategy else None
    if strategy and theorem.prices:
        result = replace(result, **theorem.prices.figures(result.histogram))
    return replace(
        result,
        lower_bound=_lower_bound(theorem, rating),
        optimal=rating == theorem.at_least if rating else None,
        theorem=in_words(theorem),
        terms=terms_of(theorem),
    )


def _in_symbols_of(strategy: Strategy, theorem: Theorem) -> Theorem:
    """The same theorem in the strategy's symbols, if that is all that their games differ in."""
    game, own = theorem.game, Transcript(strategy.rules, strategy.after)
    if shape_of(game.rules) != shape_of(own.rules):
        raise ProofError(f"it is for another game, with {contrast_rules(game.rules, own.rules)}")
    if clues_of(game) != clues_of(own):
        position = f"after {turns_in_line(game)}" if clues_of(game) else "the start of the game"
        raise ProofError(f"it is for another position: {position}")
    return replace(theorem, game=own)


def _check_terms(theorem: Theorem, strategy: Strategy, histogram: Sequence[int]) -> None:
    """Raise ProofError unless the strategy is one of those that the theorem is about."""
    if theorem.last_turn and len(histogram) > theorem.last_turn:
        fault = f"takes up to {len(histogram)}"
    elif theorem.first not in (None, spelling(strategy.rules).read(strategy.tree.guess)):
        fault = f"plays {strategy.tree.guess}"
    elif theorem.consistent and any(v.secrets and not v.wins for v in verifier.replay(strategy)):
        fault = "guesses other codes too"
    else:
        return
    raise ProofError(f"it is about any strategy{restrictions(theorem)}, and this one {fault}")


def _lower_bound(theorem: Theorem, rating: tuple[int, ...] | None) -> float | None:
    """The bound to report beside a strategy of this rating: on its cost, its total, or none."""
    if not (theorem.at_least and theorem.secrets) or theorem.objective == "duel":
        return None
    if theorem.prices:
        return priced_figure(theorem)
    # The total is bounded only among strategies that meet the earlier figures, if any does.
    return theorem.at_least[-1] if (rating or ())[:-1] == theorem.at_least[:-1] else None
