import pytest

from pegwise import LimitError, Rules, solve
from pegwise.engine import machine
from pegwise.platform import resources


@pytest.mark.parametrize(
    ("own", "files", "threads"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/a/b", {"a/cpu.max": "300000 100000", "a/b/cpu.max": "max 100000"}, 3),
        ("2:cpu,cpuacct:/x", {"cpu/cpu.cfs_quota_us": "50", "cpu/cpu.cfs_period_us": "100"}, 1),
        ("1:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
    ],
)
def test_the_default_threads_keep_to_a_quota(tmp_path, monkeypatch, own, files, threads):
    for name, text in (files | {"own": own}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    monkeypatch.setattr(resources, "_CGROUPS", tmp_path)
    monkeypatch.setattr(resources, "_OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    assert (machine.thread_count(None), machine.thread_count(7)) == (threads, 7)


@pytest.mark.parametrize(
    ("rules", "options", "cure"),
    [
        (Rules(4, 6), {"memory": 1, "time_limit": 1}, "Raise memory=...."),
        (Rules(4, 6), {"memory": 1}, "is 1 byte.\nRaise memory=...."),
        (Rules(4, 6), {"memory": "50M", "threads": 64}, "use threads=4."),
        (
            Rules(5, 8, feedback="black"),
            {"memory": "500M"},
            "strategy='larmouth' is quicker still.",
        ),
        (Rules(9, 9), {}, "Use fewer pegs or symbols."),
    ],
)
def test_a_refusal_gives_only_cures_that_would_work(rules, options, cure):
    with pytest.raises(LimitError) as refusal:
        solve(rules, **options)
    assert str(refusal.value).endswith(cure)


def test_the_threads_that_a_refusal_suggests_fit():
    assert solve(Rules(4, 6), memory="50M", threads=4).total == 5625
