"""One-step strategies: each is a measure of part sizes, handed to one tree builder."""

from collections.abc import Callable

from pegwise import _native
from pegwise._native import Measure as NativeMeasure
from pegwise.audit.verifier import MAX_SECRETS
from pegwise.core.codes import Code
from pegwise.core.errors import LimitError, OptionError, is_number, quoted
from pegwise.core.rules import Rules, guess_space
from pegwise.core.space import how_many
from pegwise.engine import listing, machine
from pegwise.engine.thread_pool import ThreadPool
from pegwise.solving.objectives import counting_bound
from pegwise.solving.request import Answer, PackedTree, Request
from pegwise.solving.solution import Progress
from pegwise.solving.subtrees import Subtree, grow

Measure = Callable[[tuple[int, ...]], float]
"""Scores the sizes of a guess's parts, largest first. The least score wins."""

MEASURES = {
    "knuth": NativeMeasure.LARGEST,
    "most-parts": NativeMeasure.MINUS_PARTS,
    "expected-size": NativeMeasure.SQUARES,
    "entropy": NativeMeasure.N_LOG_N,
    "larmouth": NativeMeasure.N_LOG_N_LESS_WIN,
    "first": None,
}
STRATEGIES = ("optimal", *MEASURES)

Ranked = tuple[Code, bool, list[int]]

_JOBS_PER_THREAD = 64
_BYTES_PER_SECRET = 700
_FIXED_BYTES = 60 * 2**20


def can_build(rules: Rules) -> bool:
    return rules.secret_count <= MAX_SECRETS and rules.pegs <= listing.MAX_PEGS


def check_size(rules: Rules) -> None:
    if not can_build(rules):
        raise LimitError(
            f"A whole tree is limited to {MAX_SECRETS:,} secrets of up to {listing.MAX_PEGS} pegs; "
            f"these rules have {how_many(rules.secret_count)} of {rules.pegs:,}.\n"
            "Use fewer pegs or symbols, or 'pegwise hint' for one guess at a time."
        )


class Ranker:
    """Orders the guesses for sets of up to `most_secrets`, given ascending and end to end."""

    def __init__(
        self, rules: Rules, strategy: str | Measure, consistent: bool, most_secrets: int
    ) -> None:
        self._pegs, self._strategy = rules.pegs, strategy
        self.native = _native.Greedy(
            machine.native_space(guess_space(rules)),
            machine.kernels(),
            MEASURES[strategy] if isinstance(strategy, str) else None,
            consistent,
            most_secrets,
        )

    def rank(self, secrets: bytes, count: int, among: bytes = b"") -> list[Ranked]:
        """The best guesses whose part sizes differ. Ties go to a candidate, then the least code."""
        measure = self._strategy
        if measure == "first":
            pegs = self._pegs
            least = (secrets[at : at + pegs] for at in range(0, len(secrets[: count * pegs]), pegs))
            return [self.native.rank(secrets, 1, guess)[0] for guess in least]
        if isinstance(measure, str):
            return self.native.rank(secrets, count, among)

        def order(ranked: Ranked) -> tuple[float, bool, Code]:
            score = measure(tuple(ranked[2]))
            if not is_number(score):
                raise OptionError(f"The measure must return a number, not {quoted(score)}.")
            return score, not ranked[1], ranked[0]

        return sorted(self.native.rank(secrets, 2**31, among), key=order)[:count]

    def choose(self, subtree: Subtree) -> tuple[Code, int]:
        return self.rank(subtree.secrets, 1)[0][0], 1

    def build(self, subtree: Subtree) -> tuple[bytes, list[int]]:
        return self.native.build(subtree.secrets, subtree.depth, *subtree.reply)


def memory_needed(secrets: int) -> int:
    return _FIXED_BYTES + secrets * _BYTES_PER_SECRET


def spare_memory(request: Request) -> int:
    """What a tree with no reply table leaves of the memory allowed."""
    if (needed := memory_needed(request.count)) > request.memory:
        raise machine.short_of_memory(needed, request.memory)
    return request.memory - needed


def heuristic_answer(request: Request, strategy: str | Measure) -> Answer:
    spare_memory(request)
    tree, pegs = one_step_tree(request, strategy), request.game.rules.pegs
    floor = request.sunk + counting_bound(request.count, pegs)
    return request.answer(tree, floor, len(tree.packed) // (3 + pegs))


def one_step_tree(request: Request, strategy: str | Measure) -> PackedTree:
    ranker = Ranker(request.game.rules, strategy, request.consistent, request.count)
    floor = request.sunk + counting_bound(request.count, request.game.rules.pegs)
    # A user's measure runs in Python, so then no subtree is left to the extension.
    job_size = (
        request.count // (_JOBS_PER_THREAD * request.threads) if isinstance(strategy, str) else 0
    )
    found: list[int] = []

    def report() -> None:
        if request.progress:
            fraction = sum(found) / request.count
            request.progress(
                Progress(fraction=fraction, best_total=None, lower_bound=floor, max_guesses=None)
            )

    root = Subtree(request.secrets)
    with ThreadPool(request.threads if job_size else 1, report) as pool:
        grow(root, request.first, ranker, job_size, pool, found.append)
    return root.packed()
