"""Results give their JSON, and draw themselves."""

import json
import re
from html.parser import HTMLParser

import pytest

import pegwise
from pegwise import Rules, Transcript, review, shipped_strategy, solve

RULES = Rules.preset("baseball")
TURNS = "123 0 1; 145 1 1"
GAME = pegwise.parse_transcript(TURNS, RULES)


@pytest.mark.parametrize(
    ("result", "arguments"),
    [
        *(
            (lambda name=name: getattr(pegwise, name)(GAME), [name, TURNS])
            for name in ("check", "candidates", "explain", "hint", "review")
        ),
        (lambda: solve(RULES), ["solve"]),
        (lambda: pegwise.verify(shipped_strategy("baseball")), ["verify", "baseball"]),
        (lambda: pegwise.puzzle(RULES, seed=1), ["puzzle", "--seed", 1]),
    ],
)
def test_the_json_is_the_commands(cli, result, arguments):
    varying = {"seconds": 0, "nodes": 0}
    printed = cli(*arguments, "--game", "baseball", "--json").json
    assert json.loads(result().to_json()) | varying == printed | varying


def drawn(value):
    class Page(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.append(tag)

        def handle_data(self, data):
            texts.append(data)

    tags, texts = [], []
    Page().feed(value._repr_html_())
    return tags, " ".join(" ".join(texts).split())


def test_drawings():
    assert drawn(GAME)[1].endswith("1 1 2 3 0 black, 1 white 2 1 4 5 1 black, 1 white")
    assert drawn(Transcript(RULES))[1].endswith("No turns yet.")
    left = len(pegwise.candidates(GAME))
    assert re.search(rf"1 black, 1 white {left} .* Not solved; 0\.\d\d", drawn(review(GAME))[1])
    assert "2,337 guesses in all, 4.6369 on average; proven" in drawn(solve(RULES))[1]
    assert "No strategy exists" in drawn(solve(RULES, max_guesses=2))[1]
    assert "after 123 0,1; 145 1,1" in drawn(solve(RULES, after=GAME).strategy)[1]
    assert drawn(solve(Rules(2, "AB")).strategy)[1].endswith(
        "A A 0 black, 0 white → B B 1 black, 0 white → A B 0 black, 2 white → B A"
    )


def test_a_large_tree_is_drawn_in_part():
    tags, text = drawn(shipped_strategy("words"))
    assert 100 < tags.count("b") <= 5 * 400 and "…" in text


@pytest.mark.parametrize("feedback", ["black-white", "positions"])
def test_symbols_stay_text(feedback):
    rules = Rules(2, ["<i>", "&lt;", "</div><u>"], feedback=feedback)
    guesses = [["<i>", "&lt;"], ["<i>", "</div><u>"], ["<i>", "<i>"]]
    game = Transcript(rules, [(g, pegwise.score(["&lt;", "&lt;"], g, rules)) for g in guesses])
    for value in game, review(game), solve(rules), solve(rules, after=game).strategy:
        tags, text = drawn(value)
        assert not {"i", "u"} & set(tags) and "<i> &lt; </div><u>" in text
