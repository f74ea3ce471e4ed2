"""The C++ extension. A code is one byte per peg, and a reply is the number that its rule gives.

Several codes are given as one `bytes`, end to end, and secrets always ascend.
"""

from collections.abc import Sequence
from enum import Enum
from typing import Any, TypeAlias

_Line: TypeAlias = Sequence[tuple[bytes, int]]  # the guesses and replies that lead to a set
_Clues: TypeAlias = Sequence[tuple[bytes, int, int]]  # a guess, the reply wanted, and a mask
_Range: TypeAlias = tuple[int, int]  # the first block, and one past the last
# In hard mode, core.hard_mode.Demands, which every secret must meet. None in any other game.
_Demands: TypeAlias = tuple[Sequence[tuple[int, int]], Sequence[tuple[int, int]]] | None

NEVER: int
"""The cost from which on some secret is not found in time. No budget may be higher."""
JOURNAL_VERSION: int
"""The version of the keys and entries in a solver's journal."""
SOURCE_HASH: str
"""A hash of the C++ that this was built from."""

class Stopped(Exception):
    """The call was told to stop, or has spent its allowance."""

class TooManyReplies(Exception):
    """Some guess cuts the secrets into more parts than a reply table has labels."""

def available_kernels() -> list[str]:
    """The instruction sets that this processor runs, the fastest first."""

def count_losing(feedback: str, pegs: int, /) -> int:
    """A number of losing parts that no guess exceeds."""

def packed_reply_bytes(feedback: str, pegs: int, /) -> int:
    """The bytes that a reply takes in a packed tree."""

def shares_labels(feedback: str, pegs: int, /) -> bool:
    """Whether the replies are few enough for the fastest kernels."""

class Space:
    """The legal secrets or guesses; -1 stands for no symbol, and b"" for no list."""

    def __init__(
        self,
        pegs: int,
        symbols: int,
        distinct: bool,
        barred_lead: int,
        blank: int,
        listed: bytes,
        /,
    ) -> None: ...
    def useful_symbols(self, secrets: bytes, /) -> bytes:
        """The symbols worth guessing. Those that no secret holds are all alike."""

def count_bags(guesses: Space, size: int, feedback: str, /) -> int:
    """About how many bags the exact search should group so many guesses in, or zero for none."""

class ReplyTable:
    """The reply of each secret to each legal guess.

    By bags, which `count_bags` decides on, there is nothing to fill.
    """

    def __init__(
        self, guesses: Space, feedback: str, secrets: bytes, kernels: str, by_bags: bool, /
    ) -> None: ...
    def fill(self, share: int, shares: int, /) -> None:
        """Do one of so many equal shares of the scoring. Raises TooManyReplies."""

class Thresholds:
    """Where the exact search changes its method; see native/exact/problem.hpp."""

    def __init__(self, table: ReplyTable, prices: Sequence[int], consistent: bool, /) -> None: ...
    recall_from: int
    look_ahead_below: int
    large_from: int
    smallest_first_from: int
    shortlist_after: int
    sharing_rounds: int
    bags_first_from: int
    overflow_from: int
    most_bags_scanned: int
    rooms_from: int
    room_margin: int
    twins_from: int
    trusts_bag_bounds: bool
    recalls_last: bool
    full_size: int
    legal_table_bytes: int
    first_memo_bytes: int

class Solver:
    """The exact search. Any thread may call any method; long calls release the GIL.

    `prices` is what a secret costs on turn 1, 2... and forbids later turns; if it is empty, turn
    t costs t. `demands` are those of the first position; a line adds its own.
    """

    def __init__(
        self,
        table: ReplyTable,
        prices: Sequence[int],
        consistent: bool,
        memo_bytes: int,
        thresholds: Thresholds,
        demands: _Demands = None,
        /,
    ) -> None: ...
    allowance: int
    """The work after which calls raise Stopped, or zero: see native/exact/work.hpp. One thread."""
    @property
    def by_promise_from(self) -> int:
        """The size from which a set's options come in order of promise."""

    @property
    def spent(self) -> int:
        """The work charged so far, while there was an allowance."""

    @property
    def nodes(self) -> int:
        """How many guesses the finished calls have attempted."""

    def restore(self, capacity: int, saved: bytes, /) -> None:
        """Put saved entries in the memo, and from now on keep a journal of so many dear ones."""

    def take_news(self) -> tuple[bytes, bool]:
        """The journal's new entries, and whether they replace all earlier ones."""

    def stop(self) -> None:
        """Make running and later calls raise Stopped, until `resume`."""

    def resume(self) -> None:
        """Undo `stop`."""

    def parts(self, line: _Line, guess: bytes, /) -> list[tuple[int, int]]:
        """(reply, size) for each losing part."""

    def options(self, line: _Line, /) -> list[tuple[bytes, int]]:
        """The distinct guesses with their lower bounds, the most promising first."""

    def solve(self, line: _Line, budget: int, /) -> int:
        """The least cost if that is below the budget, else a bound at or above the budget."""

    def attempt(self, line: _Line, guesses: Sequence[bytes], budget: int, /) -> list[int]:
        """Like `solve`, opening with each guess in turn. The budget falls to each cost."""

    def solve_within(self, line: _Line, budget: int, seconds: float, /) -> int | None:
        """Like `solve`, but None if that takes over so many seconds."""

    def attempt_within(
        self, line: _Line, guesses: Sequence[bytes], budget: int, seconds: float, /
    ) -> tuple[list[int], bool]:
        """Like `attempt` for the first few guesses, and whether the next took over so many seconds.

        Those that follow are left, as are any that would begin late.
        """

    def first_bound(self, line: _Line, /) -> int:
        """A lower bound on the least cost, with no search and no memo."""

    def weight(self, size: int, /) -> int:
        """The share of a gap that a part of this size is to pay, relative to other parts."""

    def target(self, bound: int, gap: int, weight: int, weights: int, first_round: bool, /) -> int:
        """The bound that a part should be raised to, for its share of the gap."""

    def solve_set(self, secrets: bytes, turn: int, demands: _Demands = None, /) -> int:
        """The least cost of some of the game's secrets, after so many turns."""

    def best_guess(self, line: _Line, /) -> bytes:
        """An optimal guess, the same on every run. The least cost must be below NEVER."""

    def build(self, line: _Line, /) -> bytes:
        """An optimal strategy as a packed tree, with the depth and the reply of the line."""

class Certifier:
    """Writes the lemmas of one goal. It asks the solver, whose `stop` ends it."""

    def __init__(self, solver: Solver, index_bytes: int, /) -> None: ...
    def prove(self, value: int, first: bytes | None, /) -> None:
        """Prove that the game costs at least the value, with that first guess if any. Call once."""

    def take_text(self) -> bytes:
        """The lemmas since the last call, from any thread."""

    @property
    def fraction(self) -> float:
        """Roughly how much of the proof is written."""

class Sieve:
    """Tests the secrets that the rules allow against clues, a range of blocks at a time."""

    def __init__(self, secrets: Space, feedback: str, kernels: str, /) -> None: ...
    @property
    def blocks(self) -> int:
        """How many blocks the secrets are cut into."""

    @property
    def block_size(self) -> int:
        """The most secrets in one block."""

    def count(self, clues: _Clues, blocks: _Range, /) -> tuple[list[int], bytes]:
        """How many agree with the first 1, 2... clues, and the least that agrees with all."""

    def list(self, clues: _Clues, blocks: _Range, step: int, /) -> bytes:
        """Those that agree with all clues, or about one in `step`, ascending and end to end."""

    def partition(self, clues: _Clues, blocks: _Range, /) -> Sequence[tuple[int, int]]:
        """(reply, size) for the last clue's guess, among those that agree with the rest."""

    def near_misses(self, clues: _Clues, blocks: _Range, /) -> Sequence[tuple[int, int]]:
        """Each (clue's index, reply) of a secret that misses only that clue."""

    def closest(self, clues: _Clues, blocks: _Range, required: int, /) -> bytes:
        """A secret that agrees with the first `required` clues and misses few others, or b""."""

def score_all(
    space: Space, feedback: str, kernels: str, secrets: bytes, guesses: bytes, /
) -> tuple[bytes, list[int]]:
    """For each guess and then each secret, the 32-bit place of its reply in the list."""

class Measure(Enum):
    """What a one-step strategy makes least, of the sizes n of a guess's parts, a win included."""

    LARGEST = 0
    MINUS_PARTS = 1
    SQUARES = 2  # their sum
    N_LOG_N = 3  # their sum
    N_LOG_N_LESS_WIN = 4  # the same, less 2 log 2 for a guess that can win

class Greedy:
    """One-step strategies for sets of up to `most_secrets`. Any thread may call it.

    With no measure, `build` plays the least candidate.
    """

    def __init__(
        self,
        guesses: Space,
        feedback: str,
        kernels: str,
        measure: Measure | None,
        consistent: bool,
        most_secrets: int,
        /,
    ) -> None: ...
    def stop(self) -> None:
        """Make running and later calls raise Stopped, and those of a Widening that uses this."""

    def count_guesses(self, secrets: bytes, demands: _Demands, /) -> float:
        """How many guesses `rank` would score, at most."""

    def rank(
        self, secrets: bytes, count: int, among: bytes, demands: _Demands, /
    ) -> list[tuple[bytes, bool, list[int]]]:
        """(guess, is a candidate, part sizes) for the best guesses whose sizes differ.

        Those of `among` that meet the demands compete, or if it is empty, all legal guesses.
        """

    def split(self, secrets: bytes, guess: bytes, /) -> list[tuple[int, bytes]]:
        """(reply, secrets) for each losing part."""

    def build(
        self, secrets: bytes, depth: int, reply: int, demands: _Demands, /
    ) -> tuple[bytes, tuple[int, ...]]:
        """A tree as from Solver.build, and the secrets found at each depth down to its deepest.

        Raises OverflowError if it is too deep.
        """

class Widening:
    """A search for good trees, in which twice `breadth` of the best guesses race at each set.

    The breadth is a power of two. Threads that make the same call share its work.
    """

    def __init__(self, greedy: Greedy, prices: Sequence[int], memo_bytes: int, /) -> None: ...
    def race(
        self, secrets: bytes, depth: int, breadth: int, demands: _Demands, /
    ) -> tuple[bytes, int]:
        """The winning guess, and the breadth with which to build its parts."""

    def build(
        self, secrets: bytes, depth: int, reply: int, breadth: int, demands: _Demands, /
    ) -> tuple[bytes, tuple[int, ...]]:
        """As Greedy.build."""

_Plan: TypeAlias = tuple[bytes, float, float, bool]  # as engine/planner.py's Plan

class Planner:
    """The search for secrets that differ in weight, or a game that can be lost. For one thread.

    `weights` and `shunned` are for the secrets. A shunned one is guessed only where all are, and
    none that weighs under `least_share` of the heaviest. The `probes` may be guessed besides; in
    hard mode they must be legal at the start. `turns` is from 1 to 100. A lost game costs
    `price_of_loss` guesses, which may be infinite.
    """

    def __init__(
        self,
        guesses: Space,
        feedback: str,
        kernels: str,
        secrets: bytes,
        weights: Sequence[float],
        shunned: Sequence[bool],
        probes: bytes,
        hard: bool,
        turns: int,
        price_of_loss: float,
        least_share: float,
        /,
    ) -> None: ...
    allowance: int
    """The `spent` after which calls raise Stopped, or zero."""
    @property
    def spent(self) -> int:
        """The work so far, counted in about nanoseconds."""

    def stop(self) -> None:
        """Make running and later calls raise Stopped, until `resume`. Any thread may call it."""

    def resume(self) -> None:
        """Undo `stop`."""

    def improve(self, effort: float, /) -> None:
        """Search with that effort. With infinite effort the best plan is exact."""

    def best(self) -> _Plan | None:
        """The best plan so far, if any guess has been played out."""

    def rate(self, guess: bytes, effort: float, /) -> _Plan:
        """The plan that opens with any guess, even one that the rules forbid."""

    def shortlist(self, count: int, only_candidates: bool, /) -> list[bytes]:
        """So many guesses that cut the secrets differently, the most promising first."""

    def build(self, first: bytes, /) -> bytes:
        """The packed tree of the best plans, from that opening. OverflowError if it is too deep."""

def probe(
    table: ReplyTable,
    known: int,
    enough: int,
    need: int,
    room: int,
    part_weight: int,
    overflow_weight: int,
    value: int,
    /,
) -> dict[str, Any]:
    """What each kernel makes of the game's secrets, for the tests."""

def probe_bags(
    table: ReplyTable, prices: Sequence[int], budget: int, overflow_from: int, /
) -> dict[str, Any]:
    """What the bounds on bags make of the game's secrets, for the tests."""

def probe_rooms(
    table: ReplyTable, prices: Sequence[int], branching: int, budget: int, /
) -> list[int]:
    """Each guess's count bound with every part's own room, for the tests."""
