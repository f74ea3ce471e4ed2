"""The checker can fail: on each kind of fault, and on every false bound."""

import gzip
import itertools
import math
import random
import tracemalloc
from functools import cache

import numpy as np
import pytest
import reference
from certificate_text import opened, saved
from hypothesis import given, settings
from hypothesis import strategies as st

from pegwise import FileError, LimitError, Rules, Transcript, solve, verify
from pegwise.audit.checker import Checker, _number_cuts
from pegwise.audit.game import SCORERS, WIN, Game
from pegwise.audit.theorem import LATE, Goal, ProofError, Theorem
from pegwise.formats.certificates import read_lemmas, read_theorem

SMALL = Rules(2, 4)
# As in the manual.
PROOF = """\
lemma 19 0 1
lemma 12 10 1
lemma 45 0
symmetry 1 0 0 1 2 3
symmetry 0 1 1 0 2 3
symmetry 0 1 0 2 1 3
symmetry 0 1 0 1 3 2
guess 1
use 0 0
use 1 10"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "proof"


def forged(path, proof, rules=SMALL, at_least=None, **options):
    solve(rules, certificate=path, **options)
    head = opened(path)[0]
    return saved(path, head | {"at_least": at_least or head["at_least"]}, proof.split("\n"))


def refusal(path, strategy=None):
    result = verify(strategy, certificate=path)
    assert not (result.valid or result.optimal or result.theorem or result.lower_bound)
    return result.reason


def game_of(rules):
    return Game(Theorem(Transcript(rules), "average", None, None, False, None, None))


def test_a_proof_by_hand(path):
    result = verify(certificate=forged(path, PROOF.replace("\n", " \r\n\n")))
    assert (result.valid, result.lower_bound, result.optimal) == (True, 45, None)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("lemma 45", "lemma 46", "lemma 2, on line 4, fails: guess 1 is shown to cost 45, not 46"),
        ("lemma 19", "lemma 20", "lemma 0, on line 2, fails: nothing shows that guess"),
        ("lemma 45", "lemma 44", "claims more than its lemmas prove"),
        ("lemma 12 10 1\n", "", "uses lemma 1, which does not come before it"),
        ("lemma 19 0 1\n", "", "uses lemma 0 for a part that is not its set"),
        ("use 1 10", "use 2 10", "uses lemma 2, which does not come before it"),
        ("lemma 19 0 1", "lemma 19 0 1\nguess 0\nuse 1 2", "uses lemma 1, which does not come"),
        ("\nuse 1 10", "", "guess 1 is shown to cost 44, not 45"),
        ("use 1 10", "use 0 0", "guess 1 is shown to cost 44, not 45"),
        ("use 1 10", "use 1 10 0 1 2 1 0 3", "a part that is not its set"),
        ("symmetry 0 1 0 1 3 2\n", "", "nothing shows that guess 3 costs 45"),
        ("lemma 12 10 1", "lemma 12 10 1\nsymmetry 0 1 2 1 0 3", "does not map its set onto"),
        ("symmetry 0 1 0 1 3 2", "symmetry 0 1 0 1 2 2", "the rules do not allow"),
        ("symmetry 0 1 0 1 3 2", "symmetry 0 0 0 1 3 2", "the rules do not allow"),
        ("symmetry 0 1 0 1 3 2", "symmetry 0 1 0 1 3 2 0 1 2 3", "the rules do not allow"),
        ("guess 1", "guess 16", "a guess or a secret that the game does not have"),
        ("lemma 19 0", "lemma 19 16", "a guess or a secret that the game does not have"),
        ("lemma 19 0 1", "lemma 19 0" + " 1" * 251, "past the limit"),
        ("lemma 19", f"lemma {LATE + 1}", "past the limit"),
        ("lemma 45 0", "lemma 45 0 0", "lemma 2, on line 4, fails"),
        (PROOF[PROOF.index("\nlemma 45") :], "", "ends with no lemma for the whole game"),
        ("use 1 10", "use 1 10\nlemma 1 0", "goes on after the end of the proof, on line 12"),
        ("use 0 0", "use -1 0", "line 10 is out of place or cannot be read: 'use -1 0'"),
        ("guess 1\n", "", "line 9 is out of place"),
        ("guess 1", "guess \x1b[2J", r"'guess \x1b[2J'"),
    ],
)
def test_a_fault_is_named(old, new, cause, path):
    assert old in PROOF
    assert cause in refusal(forged(path, PROOF.replace(old, new)))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("guess 1\nuse 0 0\nuse 1 10", "covers guess 1 twice"),
        ("use 0 0", "limit of 255 uses"),
        ("symmetry 1 0 0 1 2 3", "limit of 1,024 symmetries"),
    ],
)
def test_a_flood_of_lines_is_refused_in_little_memory(line, cause, path):
    forged(path, PROOF + f"\n{line}" * 200_000)
    tracemalloc.start()
    try:
        reason, (_, peak) = refusal(path), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert cause in reason
    assert peak < 2**21


def test_the_proved_lemmas_stay_within_memory(path, monkeypatch):
    monkeypatch.setattr("pegwise.audit.checker.installed_memory", lambda: 10_000)
    assert verify(certificate=forged(path, PROOF)).valid
    with pytest.raises(LimitError, match="half of this computer's memory"):
        verify(certificate=forged(path, "lemma 1 0 1\n" * 100 + PROOF))


def test_a_raised_theorem(path):
    assert "claims more" in refusal(forged(path, PROOF, at_least=[46]))
    solve(Rules(3, 5), objective="crush", certificate=path)
    head, lines = opened(path)
    assert verify(certificate=path).valid
    for figure in range(3):
        raised = [value + (place == figure) for place, value in enumerate(head["at_least"])]
        assert refusal(saved(path, head | {"at_least": raised}, lines))
    assert refusal(saved(path, head | {"at_least": None, "max_guesses": 5}, lines))


@pytest.mark.parametrize(
    "terms", [{"first": "111"}, {"consistent": True}, {"max_guesses": 3}], ids=str
)
def test_a_proof_does_not_hold_without_its_terms(terms, path):
    solve(Rules(3, 4 if "consistent" in terms else 3), certificate=path, **terms)
    head, lines = opened(path)
    assert verify(certificate=path).valid
    free = {"first": None, "consistent": False, "max_guesses": None}
    assert "fails" in refusal(saved(path, head | free, lines))


def test_a_win_is_no_part(path):
    proof = "lemma 2 0 0\nlemma 4 0\nsymmetry 0 1 0\nguess 0\nuse 0 0"
    assert "not its set" in refusal(forged(path, proof, Rules(1, 2), [4]))


def test_a_lemma_holds_on_its_own_turn_unless_prices_are_linear(path):
    late = PROOF.replace("lemma 12 10 1", "lemma 16 10 1 1")
    assert verify(certificate=forged(path, late)).valid
    assert "for another turn" in refusal(forged(path, late, max_guesses=9))


def test_a_symmetry_may_not_swap_a_secret_for_its_anagram(path):
    rules = Rules(2, 3, feedback="total", secrets=["12", "33"])
    assert "onto itself" in refusal(forged(path, "lemma 3 1\nsymmetry 1 0 0 1 2", rules))


@pytest.mark.parametrize(
    ("rules", "relabelling"),
    [
        (Rules(2, 2, blank="_"), (0, 1, 2, 1, 0)),
        (Rules(2, "012", leading_zero="none"), (0, 1, 1, 0, 2)),
        (Rules(2, "012", leading_zero="none"), (1, 0, 0, 1, 2)),
        (Rules(2, 2, secrets=["11", "22"], guesses=["12"]), (0, 1, 1, 0)),
        (Rules(2, 2, feedback="black", repeats="none"), (0, 1, 1, 0, 0, 1)),
    ],
    ids=str,
)
def test_a_relabelling_may_not_lead_out_of_the_legal_guesses(rules, relabelling):
    game = game_of(rules)
    with pytest.raises(ProofError, match="do not allow"):
        game.relabelled(game.secrets, relabelling)


@reference.each_kind
@settings(max_examples=12)
@given(data=st.data())
def test_parts_and_relabellings_against_the_reference(kind, data):
    rules = data.draw(reference.small_rules(81, kind=kind))
    game, codes = game_of(rules), reference.codes(rules, "guess")

    def parts(secrets, guess):
        own = reference.partition([codes[n] for n in secrets], codes[guess], rules.feedback)
        return {(key == "win", frozenset(map(codes.index, part))) for key, part in own.items()}

    for guess in game.guesses:
        labels = game.labels(game.secrets, guess)
        found = {(one == WIN, frozenset(game.secrets[labels == one].tolist())) for one in labels}
        assert found == parts(game.secrets, guess)

    symbols = [*rules.symbols, *(rules.blank or "")]

    def image_of(relabelling):
        """The number of each code after it, or None for a code that is no legal guess."""
        sources, names = relabelling[: rules.pegs], relabelling[rules.pegs :]

        def moved(code, peg):
            start = peg * len(symbols) % len(names)  # a peg may have names of its own
            return symbols[names[start + symbols.index(code[sources[peg]])]]

        images = ("".join(moved(code, peg) for peg in range(rules.pegs)) for code in codes)
        return [codes.index(image) if image in codes else None for image in images]

    rng = data.draw(st.randoms(use_true_random=True))
    for _ in range(6):
        harmless, arbitrary = harmless_relabelling(rules, rng), tuple(any_relabelling(rules, rng))
        for relabelling in harmless, arbitrary:
            try:
                image = game.relabelled(game.guesses, relabelling)
            except ProofError:
                # A list of guesses has no symmetry that the checker trusts.
                assert rules.guesses or relabelling != harmless
                continue
            assert image.tolist() == image_of(relabelling)
            assert sorted(image) == list(game.guesses)
            guess = rng.choice(game.guesses)
            moved = {(won, frozenset(image[[*p]])) for won, p in parts(game.guesses, guess)}
            assert moved == parts(game.guesses, image[guess])


def harmless_relabelling(rules, rng):
    """One that leaves the blank alone, and so the zero and the first peg if a zero may not lead."""

    def shuffled(size, kept):
        free = [place for place in range(size) if place not in kept]
        others = iter(rng.sample(free, len(free)))
        return [place if place in kept else next(others) for place in range(size)]

    symbols, bars_zero = [*rules.symbols, *(rules.blank or "")], rules.leading_zero == "none"
    special = [rules.blank, "0"] if bars_zero else [rules.blank]
    kept = [place for place, symbol in enumerate(symbols) if symbol in special]
    return (*shuffled(rules.pegs, [0] if bars_zero else []), *shuffled(len(symbols), kept))


@pytest.mark.parametrize("feedback", reference.FEEDBACKS)
def test_replies_where_symbols_repeat(feedback):
    codes = reference.codes(Rules(5, 3))
    by_peg = np.array([list(map(int, code)) for code in codes]).T
    for place in range(0, len(codes), 7):
        found = SCORERS[feedback](by_peg, by_peg[:, place]).tolist()
        wanted = [reference.score(secret, codes[place], feedback) for secret in codes]
        assert len({*found}) == len({*wanted}) == len({*zip(found, wanted, strict=True)})


@pytest.mark.parametrize("most", [2, 15, 16, 17, 100, WIN])
def test_the_counting_against_plain_loops(most):
    rng, game = np.random.default_rng(most), game_of(Rules(4, 5))
    game.most_parts = most
    checker = Checker(game, Theorem(None, "average", None, None, False, None, None), Goal(None, 0))
    for size in 3, 4, 150:
        labels = rng.integers(0, most, (size, 300), np.uint8)
        labels[rng.integers(0, size, 100), range(100)] = WIN
        columns, floors = labels.T.tolist(), np.arange(size + 1) ** 2
        parts = [[own.count(label) for label in {*own} - {WIN}] for own in columns]
        assert checker._count_parts(labels).tolist() == list(map(len, parts))
        bounds = [sum(floors[sizes]) + 8 * (size - sum(sizes)) for sizes in parts]
        assert checker._size_bounds(labels, 7, floors).tolist() == bounds
        cuts = [tuple(-1 if one == WIN else own.index(one) for one in own) for own in columns]
        numbers = _number_cuts(labels).tolist()
        assert len({*cuts}) == len({*numbers}) == len({*zip(cuts, numbers, strict=True)})


def test_a_guess_of_two_parts_and_no_win_is_not_idle(path):
    checker = Checker(game_of(SMALL), read_theorem(forged(path, PROOF)), Goal(None, 0))
    parts, winners = np.array([1, 1, 1, 1, 2]), np.arange(3)
    assert checker._due_by_parts(parts, winners, 0, 99).tolist() == [0, 1, 2, 4]


def test_an_idle_first_guess_needs_a_proof(path):
    options = {"after": "11 0 0", "first": "11", "max_guesses": 9}
    solve(SMALL, certificate=path, **options)
    head = opened(path)[0] | {"at_least": None}
    assert "nothing shows that guess 0" in refusal(saved(path, head, [f"lemma {LATE} 0"]))


def test_the_turns_before_the_position_count(path):
    solve(SMALL, after="11 0 0", certificate=path)
    head, lines = opened(path)
    assert verify(certificate=path).terms["after"] == [("11", "0,0")]
    assert refusal(saved(path, head | {"at_least": [head["at_least"][0] + 1]}, lines))
    with pytest.raises(FileError, match="already won"):
        verify(certificate=saved(path, head | {"after": [["11", "2,0"]]}, lines))


def test_a_worst_case_that_nothing_reaches_bounds_no_total(path):
    result = verify(certificate=forged(path, "lemma 999 0", at_least=[1, 999], objective="worst"))
    assert result.valid and result.lower_bound is None


def test_a_longer_worst_case_must_be_proved_needed(path):
    solve(SMALL, max_guesses=5, certificate=path)
    head, lines = opened(path)
    assert refusal(saved(path, head | {"objective": "worst", "at_least": [5, 45]}, lines))


def test_the_theorem_is_worded_in_the_strategys_symbols(path):
    solve(Rules(2, "321"), first="33", certificate=path)
    result = verify(solve(Rules(2, "123"), first="11").strategy, certificate=path)
    assert result.optimal and result.terms["first"] == "11" and "plays 11" in result.theorem


def test_progress(path):
    shares = []
    verify(certificate=forged(path, PROOF), progress=shares.append)
    assert 0 < shares[0] < shares[1] < shares[2] == 1

    def fail(_):
        raise EOFError

    with pytest.raises(EOFError):
        verify(certificate=path, progress=fail)


def any_relabelling(rules, rng):
    symbols = len(rules.symbols) + bool(rules.blank)
    sizes = [rules.pegs, *[symbols] * rng.choice([1, 1, rules.pegs])]
    return [entry for size in sizes for entry in rng.sample(range(size), size)]


def mutated(lines, rules, rng):
    """One lemma claims more, with some other changes that might hide that."""
    lines, codes = [line.split() for line in lines], range(rules.guess_count)
    starts = [line for line in lines if line[0] == "lemma"]
    raised = rng.choice(starts)
    raised[1] = int(raised[1]) + rng.choice([0, 1, 1, 2])
    for _ in range(rng.randrange(3)):
        place, other = rng.randrange(len(lines)), rng.choice(lines)
        after = next(at for at, line in enumerate([*lines, raised], 1) if line is raised)
        use = ["use", rng.randrange(len(starts)), rng.choice(codes)]
        match rng.randrange(6):
            case 0 if len(lines) > 1:
                del lines[place]
            case 1:
                lines.insert(place, other)
            case 2:
                other[rng.randrange(1, len(other))] = rng.choice(codes)
            case 3:
                lines.insert(after, ["symmetry", *any_relabelling(rules, rng)])
            case 4:
                lines[after:after] = [["guess", rng.choice(codes)], use]
            case _:
                lines.insert(place, use + any_relabelling(rules, rng))
    return [" ".join(map(str, line)) for line in lines]


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (Rules(2, 5), {}),
        (Rules(2, 5), {"max_guesses": 4}),
        (Rules(2, 5), {"max_guesses": 3}),
        (Rules(3, 3), {"consistent": True}),
        (Rules(2, "01234", leading_zero="none", blank="_"), {"first": "11"}),
        (Rules(2, 4, feedback="black"), {}),
        (Rules(2, 4, feedback="total"), {}),
        (Rules(2, 6, feedback="positions"), {}),
        (Rules(2, 6, secrets=reference.codes(Rules(2, 6))[::2], guesses=["12", "34"]), {}),
    ],
    ids=str,
)
def test_no_mutant_gets_a_false_lemma_accepted(rules, options, path):
    codes, rng = reference.codes(rules, "guess"), random.Random(1)

    @cache
    def least_cost(packed, turn):
        secrets = [codes[number] for number in np.frombuffer(packed, np.uint16)]
        terms = options | {"first": None} if turn else options
        best = reference.optimum(rules, secrets=secrets, after=[None] * turn, **terms)
        return best[0] if best else math.inf

    solve(rules, certificate=path, **options)
    (head, lines), theorem = opened(path), read_theorem(path)
    game, [goal] = Game(theorem), theorem.goals()
    verdicts = set()
    for _ in range(200):
        saved(path, head, mutated(lines, rules, rng))
        checker = Checker(game, theorem, goal)
        try:
            checker.check_goal(read_lemmas(path))
            verdicts.add(True)
        except ProofError:
            verdicts.add(False)
        for packed, turn, value in checker._proved:
            assert value <= least_cost(packed, turn)
    assert verdicts == {True, False}


@reference.each_kind
@settings(max_examples=10)
@given(data=st.data())
def test_no_mutant_proves_more_than_the_optimum(path, kind, data):
    rules = data.draw(reference.small_rules(16, kind=kind))
    solve(rules, certificate=path)
    (head, lines), [optimum] = opened(path), reference.optimum(rules)
    assert verify(certificate=path).lower_bound == optimum
    root = next(
        n for n, line in enumerate(lines) if line.startswith("lemma") and line.count(" ") == 2
    )
    lines[root] = f"lemma {optimum + 1} 0"
    rng = data.draw(st.randoms(use_true_random=True))
    for _ in range(5):
        assert refusal(saved(path, head | {"at_least": [optimum + 1]}, mutated(lines, rules, rng)))


@pytest.mark.parametrize(
    ("rules", "options", "cause"),
    [
        (Rules(3, 5), {}, "for another game, with 3 pegs, symbols 1-5"),
        (Rules(3, 4, feedback="black"), {}, "for another game"),
        (Rules(3, 4), {"after": "123 0 1"}, "for another position: after 123 0 1"),
        (Rules(3, 4), {"first": "111"}, "that plays 111 first, and this one plays"),
        (Rules(3, 4), {"max_guesses": 3}, "within 3 guesses, and this one takes up to"),
        (Rules(3, 4), {"prices": [1, 2]}, "within 2 guesses, and this one takes up to"),
        (Rules(3, 4), {"consistent": True}, "only candidates, and this one guesses other codes"),
    ],
    ids=str,
)
def test_a_certificate_that_is_not_about_the_strategy(rules, options, cause, path):
    solve(rules, certificate=path, **options)
    assert cause in refusal(path, solve(Rules(3, 4), strategy="knuth").strategy)


def test_a_worse_strategy_is_valid_and_not_optimal(path):
    solve(Rules(3, 5), objective="worst", certificate=path)
    for rules in Rules(3, 5), Rules(3, "ABCDE"):
        result = verify(solve(rules, strategy="knuth").strategy, certificate=path)
        assert (result.valid, result.optimal, result.lower_bound) == (True, False, 451)
    longer = verify(solve(Rules(3, 5), strategy="first").strategy, certificate=path)
    assert (longer.worst, longer.optimal, longer.lower_bound) == (7, False, None)


def test_a_cut_or_damaged_file(path):
    strategy = solve(SMALL, certificate=path).strategy
    whole = path.read_bytes()
    for size in range(2, len(whole)):
        path.write_bytes(whole[:size])
        assert "cut short" in refusal(path, strategy)
    path.write_bytes(whole[:-6] + bytes([whole[-6] ^ 1]) + whole[-5:])
    assert "damaged" in refusal(path)
    path.write_bytes(whole[:20])
    with pytest.raises(FileError, match="cut short"):
        verify(certificate=path)


@pytest.mark.parametrize(
    "data", [b"", b"{}", gzip.compress(b"[1]", mtime=0), gzip.compress(b"\xff", mtime=0)]
)
def test_another_kind_of_file(data, path):
    path.write_bytes(data)
    with pytest.raises(FileError, match="is not a certificate"):
        verify(certificate=path)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"objective": "worst"},
        {"prices": [1, 2, 3, 4]},
        {"objective": "duel", "against": [1, 5]},
    ],
    ids=str,
)
def test_a_wrong_head(options, path):
    solve(SMALL, certificate=path, **options)
    head, lines = opened(path)
    junk = [None, True, -1, 0, 1.5, 10**30, "", "1/0", [], [[]], [0], ["x"], [1, 2], [10**30], {}]
    # What can be read is another theorem: a weaker one holds, and the proof fails for the rest.
    holds = {"consistent True": True, "first [1, 2]": True, "against [1, 2]": False}
    holds["at_least None"] = False
    holds |= {"at_least [1, 2]": False} if head["objective"] == "worst" else {"at_least [0]": True}
    for key, value in itertools.product(head, junk):
        if repr(value) == repr(head[key]):
            continue
        saved(path, head | {key: value}, lines)
        if (change := f"{key} {value}") in holds:
            assert verify(certificate=path).valid == holds[change], change
        else:
            with pytest.raises(FileError, match=path.name):
                verify(certificate=path)


def test_a_wrong_head_is_refused_with_its_cause(path):
    solve(SMALL, prices=[1, 2, 3, 4], certificate=path)
    head, lines = opened(path)
    with pytest.raises(FileError, match="version 3, and this Pegwise reads up to version 2"):
        verify(certificate=saved(path, head | {"version": 3}, lines))
    with pytest.raises(FileError, match="may never fall"):
        verify(certificate=saved(path, head | {"prices": ["9", "1"]}, lines))
    with pytest.raises(LimitError, match="65,535 guesses"):
        verify(certificate=saved(path, head | {"rules": head["rules"] | {"pegs": 9}}, lines))
