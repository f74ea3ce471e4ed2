"""`explain`: the reasoning, step by step."""

from collections.abc import Collection
from typing import NamedTuple

from pegwise.core.clues import Clue
from pegwise.core.codes import Code
from pegwise.core.cures import COMMAND, Cure
from pegwise.core.errors import LimitError
from pegwise.core.rules import Rules, secret_space, spelling
from pegwise.deduction.attempt import Attempt
from pegwise.deduction.inference import Move
from pegwise.deduction.knowledge import Claims, Grid, grid_of
from pegwise.deduction.reasoner import length_of
from pegwise.deduction.rulebook import Rulebook
from pegwise.deduction.steps import difficulty_of, steps_of
from pegwise.engine.listing import can_list
from pegwise.formats.dialects import dialect_of
from pegwise.position import Position
from pegwise.records.transcript import Transcript, clues_of, require_transcript
from pegwise.referee.candidates import notes_on_candidates
from pegwise.referee.diagnosis import check
from pegwise.referee.explanation_results import Explanation

MAX_EXPLAINED_PEGS = 64

_WORK = 1_000_000
_WORK_IF_OPEN = 500_000


class _Proof(NamedTuple):
    """An attempt at a proof, with the moves of it that are kept."""

    attempt: Attempt
    moves: list[Move]


def explain(game: Transcript) -> Explanation:
    """Reason about a game as a person would."""
    require_transcript(game)
    rules, clues = game.rules, dict(enumerate(clues_of(game), 1))
    if rules.pegs > MAX_EXPLAINED_PEGS:
        raise LimitError(
            f"Explaining is limited to {MAX_EXPLAINED_PEGS} pegs; these rules have {rules.pegs:,}.",
            Cure("{} tries one secret.", "score", COMMAND),
        )
    grid = grid_of(space := secret_space(rules))
    spots, missed = None, list[Code]()
    left = Position.of(game)
    if can_list(space):
        spots, missed = _possible_spots(left, grid), left.left_out
    proofs = [_proof(rules, clues, spots, missed)]
    if spots == 0 and len(conflict := check(game).conflict) < len(clues):
        # The other turns may offer easier steps, but a longer way round.
        proofs.insert(0, _proof(rules, {turn: clues[turn] for turn in conflict}, 0))
    attempt, moves = min(proofs, key=_burden)
    reached = grid.spots & ~attempt.end.no if attempt.end else 0
    if spots is None and (not reached or attempt.is_solved):
        spots = reached
    open_spots = reached if spots is None else spots
    possible = [grid.symbols_in(open_spots & column) for column in grid.columns]
    is_unique = spots is not None and spots.bit_count() == rules.pegs
    return Explanation(
        rules=rules,
        valid=None if spots is None else bool(spots),
        solution=spelling(rules).write(bytes(own[0] for own in possible)) if is_unique else None,
        possible=tuple(tuple(rules.symbols[symbol] for symbol in own) for own in possible),
        difficulty=difficulty_of(moves),
        steps=steps_of(attempt.book, moves, dialect_of(rules)),
        complete=reached == spots,
        notes=notes_on_candidates(game),
        _position=left,
    )


def _proof(
    rules: Rules, clues: dict[int, Clue], spots: Claims | None, missed: Collection[Code] = ()
) -> _Proof:
    """The reasoning from the clues. `spots` are those that some candidate has, if known."""
    may_be_open = spots is None or spots.bit_count() > rules.pegs
    attempt = Attempt(Rulebook(rules, clues, _WORK_IF_OPEN if may_be_open else _WORK, missed))
    attempt.apply_rules()
    attempt.try_cases(spots)
    return _Proof(attempt, attempt.needed_moves())


def _burden(proof: _Proof) -> tuple[bool, bool, int]:
    """A key by which the proof that is easiest on a reader is least."""
    return bool(proof.attempt.end), difficulty_of(proof.moves) == "hard", length_of(proof.moves)


def _possible_spots(left: Position, grid: Grid) -> Claims:
    """The claims "this symbol is on this peg" that some candidate makes true."""
    pegs, spots = grid.pegs, 0
    for batch in left.batches():
        for peg, column in enumerate(grid.columns):
            held = batch[peg::pegs]
            spots |= sum(grid.spot(s, peg) for s in grid.symbols_in(column & ~spots) if s in held)
    return spots
