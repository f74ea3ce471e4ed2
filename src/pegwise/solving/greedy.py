"""One-step strategies: each is a measure of part sizes, handed to one tree builder."""

from pegwise.audit.verifier import MAX_SECRETS
from pegwise.core.cures import COMMAND, Cure
from pegwise.core.errors import LimitError
from pegwise.core.rules import Rules, secret_space
from pegwise.core.space import how_many
from pegwise.engine import listing, machine
from pegwise.engine.packed_trees import PackedTree, count_nodes
from pegwise.engine.ranking import Ranker
from pegwise.engine.thread_pool import ThreadPool
from pegwise.solving.answers import TreeAnswer, answer_with
from pegwise.solving.counting import counting_bound
from pegwise.solving.request import Request
from pegwise.solving.solution import Progress
from pegwise.solving.subtrees import Subtree, grow

LIST_THE_GUESSES = Cure("To allow only listed guesses, give {}.", "guesses")
MAX_PAIRS = 10**11  # of a listed secret and a guess

_JOBS_PER_THREAD = 64
_BYTES_PER_SECRET = 700
_FIXED_BYTES = 60 * 2**20


def can_build(rules: Rules) -> bool:
    """Whether the game is small enough for a whole tree."""
    return rules.secret_count <= MAX_SECRETS and rules.pegs <= listing.MAX_ENGINE_PEGS


def check_tree_size(rules: Rules) -> None:
    """Raise LimitError unless it is."""
    if not can_build(rules):
        raise LimitError(
            f"A whole tree is limited to {MAX_SECRETS:,} secrets of up to "
            f"{listing.MAX_ENGINE_PEGS} pegs; these rules have "
            f"{how_many(rules.secret_count)} of {rules.pegs:,}.",
            Cure("Use fewer pegs or symbols."),
            Cure("{} gives one guess at a time.", "hint", COMMAND),
        )


def memory_for_tree(secrets: int) -> int:
    """The bytes in which a tree can be built with no reply table."""
    return _FIXED_BYTES + secrets * _BYTES_PER_SECRET


def spare_memory(request: Request) -> int:
    """What that leaves of the memory allowed. Raises LimitError if it does not fit."""
    if (needed := memory_for_tree(request.position.count)) > request.memory:
        raise machine.short_of_memory(needed, request.memory)
    return request.memory - needed


def one_step_answer(request: Request) -> TreeAnswer:
    """The answer by the request's one-step strategy. Raises LimitError if that is too much work."""
    spare_memory(request)
    position, rules = request.position, request.position.rules
    # A list has little symmetry, so nearly every guess must be scored.
    tries_all = not (position.consistent or request.strategy == "first")
    if secret_space(rules).listed and tries_all and position.count * rules.guess_count > MAX_PAIRS:
        cures = [] if position.guesses.listed else [LIST_THE_GUESSES]
        raise LimitError(
            f"A one-step tree for a list is limited to {MAX_PAIRS:,} pairs of a secret and a "
            f"guess; these rules have {position.count:,} and {how_many(rules.guess_count)}.",
            *cures,
            Cure("{} gives a tree all the same.", "time_limit"),
        )
    tree = one_step_tree(request)
    return answer_with(position, tree, counting_bound(position), count_nodes(rules, tree.packed))


def one_step_tree(request: Request) -> PackedTree:
    """The tree in which every guess is the best by the request's one-step strategy."""
    position, strategy, count = request.position, request.strategy, request.position.count
    ranker, floor = Ranker(position, strategy, count), counting_bound(position)
    # A user's measure runs in Python, so then no subtree is left to the extension.
    job_size = count // (_JOBS_PER_THREAD * request.threads) if isinstance(strategy, str) else 0
    found: list[int] = []

    def report() -> None:
        if request.progress:
            request.progress(Progress(fraction=sum(found) / count, lower_bound=floor))

    root = Subtree(position.secrets)
    with ThreadPool(request.threads if job_size else 1, report) as pool:
        grow(root, request.first, ranker, job_size, pool, found.append)
    return root.packed()
