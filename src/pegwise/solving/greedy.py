"""One-step strategies: each is a measure of part sizes, handed to one tree builder."""

from pegwise.audit.verifier import MAX_SECRETS
from pegwise.core.cures import COMMAND, Cure
from pegwise.core.errors import LimitError
from pegwise.core.rules import Rules, guess_space, secret_space
from pegwise.core.space import how_many
from pegwise.engine import listing, machine
from pegwise.engine.packed_trees import PackedTree, count_nodes
from pegwise.engine.ranking import Measure, Ranker
from pegwise.engine.thread_pool import ThreadPool
from pegwise.solving.objectives import counting_bound
from pegwise.solving.request import Answer, Request
from pegwise.solving.solution import Progress
from pegwise.solving.subtrees import Subtree, grow

LIST_THE_GUESSES = Cure("To allow only listed guesses, give {}.", "guesses")
MAX_PAIRS = 10**11  # of a listed secret and a guess

_JOBS_PER_THREAD = 64
_BYTES_PER_SECRET = 700
_FIXED_BYTES = 60 * 2**20


def can_build(rules: Rules) -> bool:
    return rules.secret_count <= MAX_SECRETS and rules.pegs <= listing.MAX_ENGINE_PEGS


def check_size(rules: Rules) -> None:
    if not can_build(rules):
        raise LimitError(
            f"A whole tree is limited to {MAX_SECRETS:,} secrets of up to "
            f"{listing.MAX_ENGINE_PEGS} pegs; these rules have "
            f"{how_many(rules.secret_count)} of {rules.pegs:,}.",
            Cure("Use fewer pegs or symbols."),
            Cure("{} gives one guess at a time.", "hint", COMMAND),
        )


def memory_needed(secrets: int) -> int:
    return _FIXED_BYTES + secrets * _BYTES_PER_SECRET


def spare_memory(request: Request) -> int:
    """What a tree with no reply table leaves of the memory allowed."""
    if (needed := memory_needed(request.count)) > request.memory:
        raise machine.short_of_memory(needed, request.memory)
    return request.memory - needed


def one_step_answer(request: Request, strategy: str | Measure) -> Answer:
    spare_memory(request)
    rules = request.game.rules
    # A list has little symmetry, so nearly every guess must be scored.
    is_unlimited = secret_space(rules).listed and not (request.consistent or strategy == "first")
    if is_unlimited and request.count * rules.guess_count > MAX_PAIRS:
        raise LimitError(
            f"A one-step tree for a list is limited to {MAX_PAIRS:,} pairs of a secret and a "
            f"guess; these rules have {request.count:,} and {how_many(rules.guess_count)}.",
            *[LIST_THE_GUESSES] * (not guess_space(rules).listed),
            Cure("{} gives a tree all the same.", "time_limit"),
        )
    tree = one_step_tree(request, strategy)
    floor = request.sunk + counting_bound(request.count, rules)
    return request.answer(tree, floor, count_nodes(rules, tree.packed))


def one_step_tree(request: Request, strategy: str | Measure) -> PackedTree:
    ranker = Ranker(request.game.rules, strategy, request.consistent, request.count)
    floor = request.sunk + counting_bound(request.count, request.game.rules)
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
