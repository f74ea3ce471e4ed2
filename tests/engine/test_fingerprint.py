"""The search's fingerprint. A change that is not meant to alter the search leaves all of it alone.

One that is meant to changes these figures in the same commit, and says why.
"""

import gzip
import zlib

import pytest
import reference

from pegwise import Rules, _native, solve

MASTERMIND, WORDS = Rules.preset("mastermind"), Rules.preset("words")
LISTED = Rules(4, 7, secrets=reference.codes(MASTERMIND)[::11], guesses=reference.codes(MASTERMIND))

# The rules and options, then the guesses attempted and the tree's checksum.
EXACT = {
    "bags": (MASTERMIND, {}, 1841, 0x21DDD312),
    "bags, crush": (MASTERMIND, {"objective": "crush"}, 2783, 0xFA4536DA),
    "bags, worst": (Rules(5, 4), {"objective": "worst"}, 1253, 0x04B124B5),
    "bags, prices": (
        Rules(4, 7, repeats="none"),
        {"prices": [1, 1, 2, 5, 5, 40, 41]},
        1026,
        0x15003C50,
    ),
    "bags, a list": (LISTED, {}, 943, 0xD4AE2383),
    "consistent": (MASTERMIND, {"consistent": True}, 2115, 0xB4F42344),
    "a table": (Rules(3, 8), {}, 1513, 0x37ADA7A2),
    "a table, a blank": (Rules(3, 6, blank="_"), {"max_guesses": 5}, 168, 0xDFD37703),
    "black": (Rules(4, 4, feedback="black"), {}, 278, 0x58615D08),
    "total": (Rules(3, 5, feedback="total"), {}, 2109, 0xEB01C63C),
    "positions": (Rules(4, 6, feedback="positions"), {}, 188, 0x12F0D4FD),
    "words": (WORDS, {"after": "CRANE ----Y"}, 31, 0x834806E5),
}
ONE_STEP = {
    "knuth": (MASTERMIND, {"strategy": "knuth"}, 0x017379E3),
    "entropy": (Rules(5, 5), {"strategy": "entropy"}, 0x9F267B94),
    "black": (Rules(4, 4, feedback="black"), {"strategy": "most-parts"}, 0xC7E2BE12),
    "long codes": (Rules(9, 2), {"strategy": "expected-size"}, 0x180250FE),
    "words": (WORDS, {"strategy": "larmouth", "after": "FUZZY -----"}, 0x357A092B),
}


def checksum(node):
    """A number for the guesses below a node, whatever the order and the form of its replies."""
    branches = sorted(map(checksum, node.next.values()))
    return zlib.crc32(f"{node.guess} {branches}".encode())


def native_game(pegs, symbols):
    """Every code, as the extension's space of guesses and as secrets end to end."""
    codes = reference.codes(Rules(pegs, symbols))
    secrets = bytes(int(symbol) - 1 for code in codes for symbol in code)
    return _native.Space(pegs, symbols, False, -1, -1, b""), secrets


@pytest.mark.parametrize(("rules", "options", "nodes", "tree"), EXACT.values(), ids=EXACT)
def test_the_exact_search(rules, options, nodes, tree):
    solution = solve(rules, threads=1, **options)
    assert (solution.nodes, checksum(solution.strategy.tree)) == (nodes, tree)


@pytest.mark.parametrize("game", ["bags", "bags, crush"])
def test_each_instruction_set_searches_alike(kernels, game):
    test_the_exact_search(*EXACT[game])


@pytest.mark.parametrize(("rules", "options", "tree"), ONE_STEP.values(), ids=ONE_STEP)
def test_a_one_step_tree(rules, options, tree):
    assert checksum(solve(rules, threads=1, **options).strategy.tree) == tree


def test_a_widened_tree():
    space, secrets = native_game(4, 6)
    larmouth, kernels = _native.Measure.N_LOG_N_LESS_WIN, _native.available_kernels()[0]
    greedy = _native.Greedy(space, "black-white", kernels, larmouth, False, 6**4)
    packed, _ = _native.Widening(greedy, [], 2**20).build(secrets, 0, 0, 4, None)
    assert zlib.crc32(packed) == 0x6F2003E1


def test_a_certificate(tmp_path):
    solve(MASTERMIND, threads=1, certificate=tmp_path / "proof")
    lines = gzip.decompress((tmp_path / "proof").read_bytes()).splitlines()
    proof = [line for line in lines if line.startswith((b"lemma", b"guess ", b"use", b"symmetry"))]
    assert (len(proof), zlib.crc32(b"\n".join(proof))) == (4374, 0x70FCF582)


@pytest.mark.parametrize(
    ("feedback", "pegs", "symbols", "by_bags", "spent"),
    [
        ("black-white", 4, 6, True, 364_700_222),
        ("black-white", 3, 8, False, 104_263_184),
        ("positions", 4, 6, False, 27_203_512),
    ],
)
def test_the_work_charged_to_an_allowance(feedback, pegs, symbols, by_bags, spent):
    """It decides which hints are exact."""
    space, secrets = native_game(pegs, symbols)
    table = _native.ReplyTable(space, feedback, secrets, _native.available_kernels()[0], by_bags)
    table.fill(0, 1)
    solver = _native.Solver(table, [], False, 2**22, _native.Thresholds(table, [], False))
    solver.allowance = 2**62
    solver.solve([], _native.NEVER)
    assert solver.spent == spent
