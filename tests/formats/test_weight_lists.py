"""Files of weights, as people save them."""

import pytest

from pegwise import Rules, RulesError
from pegwise.core.rule_choices import RuleChoices
from pegwise.formats.word_lists.weights import parse_weights


def read(text, **given):
    weights = parse_weights(text, "it", RuleChoices(**given))
    return RuleChoices(weights=weights, **given).applied_to("mastermind")


def weights_in(text, **given):
    return dict(read(text, **given)[0].weights)


@pytest.mark.parametrize(
    "text",
    [
        "batch 0.5\nlatch 12\nmatch 3\n",
        "batch\t0.5\r\nlatch\t12\r\nmatch\t3",
        "word,weight\nbatch,0.5\nlatch,12\nmatch,3\n",
        "Word Count\nBatch 5e-1\nLATCH 1.2E+1\nmatch +3.\n",
        "Wort;Häufigkeit\nbatch;0,5\nlatch;12\nmatch;3\n",
        "sep=;\nbatch;0,5;\nlatch;12;\nmatch;3;\n;;\n",
        '"batch","0,5"\n"latch","12"\n"match","3"\n',
        "batch 0,5\nlatch 12,0\nmatch 3\n",
        "batch, 0.5\nlatch, 12\nmatch, 3\n",
        "# mine\n\nbatch .5  # rare\n\nlatch 12\n// more\nmatch 3\n",
        "batch: 0.5\nlatch: 12\nmatch: 3\n",
        "batch=0.5\nlatch = 12\nmatch =3\n",
        "- batch - 0.5\n- latch - 12\n- match - 3\n",
        "1. batch 0.5\n2. latch 12\n3. match 3\n",
        "    0.5 batch\n     12 latch\n      3 match\n",
        "count,word\n0.5,batch\n12,latch\n3,match\n",
        "| word | weight |\n|---|---|\n| batch | 0.5 |\n| latch | 12 |\n| match | 3 |\n",
        "batch 50%\nlatch 1200%\nmatch 300%\n",
        "batch 0.5\nlatch 12\nBATCH 0.50\nmatch 3\n",
        "word,n\nbatch,0.5\nword,n\nlatch,12\nmatch,3\n",
        "batch 0.5, latch 12, match 3",
        "batch=0.5,latch=12,match=3",
        "batch 0,5; latch 12; match 3",
        "batch,0.5 latch,12 match,3",
        '{"batch": 0.5, "latch": 12, "match": 3}',
        '{"weights": {"batch": 0.5, "latch": "12", "match": 3}}',
        '[["batch", 0.5], ["latch", 12], ["match", 3]]',
        '[{"word": "batch", "p": 0.5}, {"p": 12, "word": "latch"}, {"word": "match", "p": 3}]',
        '{"word": "batch", "n": 0.5}\n{"word": "latch", "n": 12}\n{"word": "match", "n": 3}\n',
        "FREQ = {\n    'batch': 0.5,  # rare\n    'latch': 12,\n    'match': 3,\n}\n",
    ],
)
def test_a_layout_reads_like_a_clean_file(text):
    rules, notes = read(text)
    assert (dict(rules.weights), notes) == ({"BATCH": 0.5, "LATCH": 12, "MATCH": 3}, [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("My words of 2024\nbatch 0.5\nlatch 12\nmatch 3", "Passed over 'My words of 2024'"),
        ("Counts\nword,count\nbatch,0.5\nlatch,12\nmatch,3", "Passed over 'Counts'"),
        ("Begriff;Menge\nbatch;0,5\nlatch;12\nmatch;3", "Passed over 'Begriff Menge'"),
        ("batch,0.5\nlatch,12\nmatch,3\nTotal,15.5", "Passed over 'Total 15.5', on line 4"),
        ("batch 0.5\nice cream 7\nlatch 12\nmatch 3", "Passed over 'ice cream 7', on line 2"),
        ("rank,word,freq\n2,batch,0.5\n5,latch,12\n9,match,3", "Took 'batch 0.5' and the like"),
        (",word,zipf\n0,batch,0.5\n1,latch,12\n2,match,3", "Took 'batch 0.5' and the like"),
        ("1 batch 0.5\n2 latch 12\n3 match 3", "Took 'batch 0.5' and the like"),
        ("word,count,weight\nbatch,7,0.5\nlatch,8,12\nmatch,9,3", "Took 'batch 0.5' and the like"),
        ("the 90\nThe 8\nbatch 0.5\nlatch 12\nmatch 3", "Left out 2 of 5 codes in it"),
    ],
)
def test_what_is_left_out_gets_a_note(text, note):
    rules, notes = read(text, pegs=5)
    assert dict(rules.weights) == {"BATCH": 0.5, "LATCH": 12, "MATCH": 3}
    assert len(notes) == 1
    assert note in notes[0]


@pytest.mark.parametrize("bad", ["0", "-3", "0.0", "nan", "inf", "1e999", "1e-200", "many", ""])
@pytest.mark.parametrize("sign", [" ", ",", ";", "\t"])
@pytest.mark.parametrize("line", [1, 2, 3])
def test_a_bad_weight_names_its_line(bad, sign, line):
    rows = enumerate(["guess", "latch", "match"], 1)
    text = "\n".join(f"{word}{sign}{bad if at == line else 7}" for at, word in rows)
    with pytest.raises(RulesError, match=f"In it, line {line} "):
        read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("batch 1\nlatch 2\n\nBatch 3", "line 4 gives 'Batch' the weight 3, but line 1 gives it 1"),
        (
            '{\n"batch": 1,\n"latch": 2,\n"batch": 3}',
            "line 4 gives 'batch' the weight 3, but line 2",
        ),
        ('{\n"batch": 1,\n"latch": null}', "line 3 has no weight for 'latch'"),
        ('{\n"batch": true,\n"latch": NaN}', "line 2 gives 'batch' the weight 'true'"),
        ('{"batch": 1,\n"latch": ', "line 2 is not JSON"),
        ("batch abc\nlatch 9", "line 1 gives 'batch' the weight 'abc'"),
        ("batch\nlatch\nmatch", "line 1 has no weight for 'batch'"),
        ("batch 1\nlatch\nmatch\nhatch", "line 2 has no weight for 'latch'"),
        ("1234\n5678", "line 1 has no weight"),
        ("1 batch\n2 latch\n3 match", "line 1 has no weight"),
        ("rank,word\n4,batch\n9,latch", "line 2 has no weight"),
        ("batch,1\n,4\nlatch,2", "line 2 has no word"),
        ("batch,1\nlatch,0,5\nmatch,2", "line 2 has more numbers"),
        ("batch 4 7\nlatch 9 2", "line 1 has several columns that could hold the weights"),
        ("batch 12\nlatch 1,234", "line 2 has 1,234, which may be 1234 or 1.234"),
        ("batch;12\nlatch;1.234", "line 2 has 1.234, which may be 1.234 or 1234"),
        ("batch;0.5\nlatch;0,25", "line 2 has '0,25', where others have '.'"),
        ("word,weight\n", "it has no weights"),
        ("", "it has no weights"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(RulesError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234", "1200"], [1.234, 1200]),
        (["1,234", "1200"], [1.234, 1200]),
        (["1,234", "2,500"], [1234, 2500]),
        (["1 234", "1'234'567"], [1234, 1234567]),
        (["1,5E-07", "1e-7"], [1.5e-7, 1e-7]),
    ],
)
def test_a_column_shows_its_decimal_sign(cells, numbers):
    text = f"batch\t{cells[0]}\nlatch\t{cells[1]}"
    assert list(weights_in(text).values()) == numbers


@pytest.mark.parametrize(
    "text",
    [
        "1234 50\n0042 7",
        "1234,50\n0042,7",
        "     50 1234\n      7 0042",
        "pin;count\n1234;50\n0042;7",
        "1 2 3 4 50\n0 0 4 2 7",
        "1,2,3,4 50\n0,0,4,2 7",
        "1,2,3,4,50\n0,0,4,2,7",
        '{"1234": 50, "0042": 7}',
    ],
)
def test_codes_of_digits(text):
    assert weights_in(text) == {"1234": 50, "0042": 7}


def test_a_point_that_could_part_thousands_gets_a_note():
    rules, [note] = read("batch 12\nlatch 1.125")
    assert (rules.weights["LATCH"], "1.125, on line 2" in note) == (1.125, True)


def test_codes_of_colours_and_equations():
    for text in "red red blue green 3\n", "red,red,blue,green 3\n", "red red blue green,3\n":
        assert weights_in(text, game="classic") == {"red red blue green": 3}
    assert weights_in("1+2=3 4\n2+2=4 0.5") == {"1+2=3": 4, "2+2=4": 0.5}


def test_weights_replace_the_secrets_of_a_game_and_keep_its_guesses():
    rules, _ = read("batch 1\nzzzzz 9", game="wordle")
    assert dict(rules.weights) == {"BATCH": 1, "ZZZZZ": 9}
    assert rules.guess_count == Rules.preset("wordle").guess_count + 1
    assert rules.max_guesses == 6


def test_a_header_that_may_be_a_word_is_noted():
    found = parse_weights("ngram,count\nslate,3\ncrane,4", "w.csv", RuleChoices())
    assert list(found.notes) == ["Took 'ngram count', on line 1 of w.csv, for a header."]
