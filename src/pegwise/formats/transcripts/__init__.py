"""A game as people write it down, to a Transcript and back.

`reader.py` takes a text through these steps:

1. Clean it of terminal colours and look-alike characters (`cleaning.py`).
2. Find its turns, in whichever form it has (`forms.py`):
   - JSON (`json_turns.py`) and tables (`tables.py`) name their fields (`fields.py`).
   - Free text (`free_text.py`) is tried as nothing but turns (`plain.py`), and then as turns among
     prose (`prose/`), under each likely peg count (`peg_counts.py`). Just one reading may fit.
   What is found (`found.py`) is still text: a guess as it is spelled, and a `WrittenReply`.
3. Resolve the replies that could mean two things, such as a lone 2B, by the others (`doubts.py`).
4. Choose the rules: as given, else as the text states (`stated_rules.py`), else as the codes
   suggest (`assumed_wordle.py`, `assumed_rules.py`).
5. Spell each guess and reply under those rules, and note what was perhaps meant otherwise
   (`checking.py`).

If the caller knows the secret, the text may instead be guesses alone (`bare_guesses.py`).

Step 2 reads each reply with `replies/`, which has steps of its own:

    "two bulls, 1 cow"
    NUMBER EXACT COMMA NUMBER NEAR    tokens.py gives each word a kind, by `vocabulary/`
    2 black, 1 white                  notations.py has a pattern of kinds for each notation

So new words go in `vocabulary/`, new signs in `tokens.py`, and only a new order of kinds in
`notations.py`. CONTRIBUTING.md has an example of each.

Nothing is dropped in silence: each piece of a text is part of a turn, is passed over with a note,
or is refused (`refusals.py` has the words). A step that meets a fault after it has found guesses
returns them with the error, as a `Refusal`, so that a front end can ask for the missing replies.
Any other fault is raised. Time stays linear, since the readings tried and the length of a reply
are both bounded.
"""
