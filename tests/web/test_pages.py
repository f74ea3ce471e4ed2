import pytest
from playwright.sync_api import expect

from pegwise import Rules, save_strategy, score, solve

ODD = ["<b>", '"', "</script>"]

expect.set_options(timeout=30_000)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def set_odd_rules(page):
    page.get_by_text("Change the rules").click()
    page.get_by_label("Pegs").fill("2")
    page.get_by_role("textbox", name="Symbols").fill(",".join(ODD))
    page.keyboard.press("Tab")


def answer_by_keyboard(page, secret):
    for turn in range(1, 10):
        expect(page.locator(".active .turn")).to_have_count(turn)
        guess = page.locator(".control .code").get_attribute("aria-label")
        page.keyboard.type("{}{}\n".format(*score(secret, guess)))
        if guess == secret:
            return


def let_it_guess(page, secret):
    guesser = page.locator(".guesser")
    while "Is it" in guesser.inner_text():
        guess = guesser.locator(".turn .code").last.get_attribute("aria-label")
        click(guesser, "{} black, {} white".format(*score(secret, guess)))
    expect(guesser).to_contain_text(f"Your code is {secret},")


def test_a_duel_by_keyboard(page, address):
    page.goto(address)
    set_odd_rules(page)
    page.get_by_role("button", name="Start").press("Enter")
    answer_by_keyboard(page, '</script> "')
    expect(page.get_by_label("Guess", exact=True)).to_be_focused()
    page.keyboard.type("nonsense\n")
    expect(page.get_by_role("alert")).to_contain_text("nonsense")
    page.reload()
    click(page, "Hint")
    expect(page.locator(".control")).to_contain_text("9 codes are left")
    click(page, "Play it")
    expect(page.locator(".match > .card").nth(1).locator(".turn")).to_have_count(1)
    if page.get_by_role("button", name="Give up").count():
        click(page, "Give up")
    expect(page.get_by_text("Guesses lost")).to_be_visible()
    click(page, "Another round")
    expect(page.locator(".score")).to_contain_text("Round 2")


def test_a_slip_in_a_match_is_repaired(page, address):
    page.goto(address)
    page.get_by_label("Game").first.select_option("mastermind")
    page.get_by_label("Mode").select_option("make")
    page.get_by_label("The computer's play").select_option("knuth")
    click(page, "Start")
    for guess, keys in [("1122", "00"), ("3345", "00"), ("6666", "10")]:
        page.get_by_text(f"Is it {guess}?").wait_for()
        page.keyboard.type(keys + "\n")
    expect(page.locator(".conflict")).to_have_count(3)
    click(page, "Change turn 3 to 4 black, 0 white")
    expect(page.get_by_text("The computer found the code in 3 guesses.")).to_be_visible()


def play_as_friends(page, address, *guesses):
    page.goto(address)
    page.get_by_label("Mode").select_option("friends")
    click(page, "Start")
    for at, keys in enumerate(["8675", "3091", *guesses]):
        page.get_by_text(f"Player {at % 2 + 1}, {'set' if at < 2 else 'your'}").wait_for()
        assert "8675" not in page.content()
        page.keyboard.type(keys + "\n")


def test_a_review_says_why_a_guess_could_not_have_won(page, address):
    play_as_friends(page, address, "2222", "4444", "2345", "8675")
    expect(page.get_by_text("2345 could not have won: turn 1 (2222) has no right")).to_be_visible()


def test_friends(page, address):
    play_as_friends(page, address, "3091", "0000")
    expect(page.get_by_text("Player 1 wins")).to_be_visible()


def test_the_assistant(page, address):
    page.goto(address + "#assistant")
    advice = page.locator(".advice")
    expect(advice).to_contain_text("1,296 codes left")
    page.get_by_text("Paste turns").click()
    page.get_by_label("Turns, in any").fill("1122: 0A0B\n3344 1 0\n1111 4 0")
    click(page, "Add these")
    expect(advice).to_contain_text("Turns 1 and 3 cannot both be true")
    click(page, "Mute row 1")
    expect(advice).to_contain_text("Turns 1 and 2 cannot both be true")
    click(page, "Change turn 1 to 0 black, 0 white")
    expect(advice).to_contain_text("1111 is the only code left")
    click(page, "Edit row 3: 1111")
    page.keyboard.type("5555\n")
    expect(advice).to_contain_text("5555 is the only code left")
    page.get_by_label("blacks of row 3").select_option("3")
    expect(advice).to_contain_text("12 codes left")

    shared = page.context.new_page()
    shared.goto(page.url)
    expect(shared.locator(".advice")).to_contain_text("12 codes left")
    expect(shared.locator(".muted")).to_have_count(1)


def test_the_assistant_keeps_symbols_as_text(page, address):
    page.goto(address + "#assistant")
    set_odd_rules(page)
    expect(page.locator(".advice")).to_contain_text("9 codes left")
    for symbol in ODD[:2]:
        click(page.locator(".palette"), symbol)
    page.get_by_label("2 white").check()
    click(page, "Add turn")
    expect(page.locator(".advice")).to_contain_text('" <b> is the only code left')
    page.reload()
    expect(page.locator(".turn .peg")).to_have_text(ODD[:2])


@pytest.mark.parametrize(
    "query", ["game=chess", "turn=1.0.<b>", "pegs=99", "turn=999999999.0.1111"]
)
def test_a_broken_link_says_why(page, address, query):
    page.goto(f"{address}#assistant?{query}")
    cause = page.locator(".advice .problem").inner_text()
    with page.expect_response("**/api/*"):
        page.get_by_label("Only guesses").check()
    expect(page.locator(".advice .problem")).to_have_text(cause)


def test_the_assistant_by_keyboard(page, address):
    page.goto(address + "#assistant")
    page.get_by_label("Guess", exact=True).focus()
    page.keyboard.type("1122\n3112\n")
    expect(page.locator(".advice")).to_contain_text("36 codes left")
    assert page.url.endswith("mastermind&turn=1.2.1122")


def test_the_explorer(page, address, tmp_path):
    page.goto(address + "#explorer")
    expect(page.locator(".figures")).to_contain_text("5,625")
    expect(page.locator(".node")).to_have_count(14)
    page.locator("summary.node").nth(1).press("Enter")
    expect(page.locator(".tree ul ul .node").first).to_be_visible()
    page.get_by_role("checkbox", name="Knuth").check()
    expect(page.locator("table")).to_contain_text("5,801")
    let_it_guess(page, "3632")

    save_strategy(solve(Rules(2, ODD)).strategy, tmp_path / "<b>.json")
    page.get_by_text("Open a file").click()
    page.get_by_label("Strategy file").set_input_files(tmp_path / "<b>.json")
    expect(page.locator("table")).to_contain_text("<b>.json")
    let_it_guess(page, "</script> <b>")


def test_the_exported_page_works_offline(page, tmp_path):
    solved = solve(Rules(3, ODD), after='<b> <b> " 1 1')
    save_strategy(solved.strategy, tmp_path / "page.html", format="html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.locator("dd").nth(1)).to_have_text(str(solved.total))
    expect(page.locator(".tree .peg").first).to_have_text(solved.first_guess.split()[0])
    let_it_guess(page, '<b> " </script>')
    assert requests == [page.url]


@pytest.mark.parametrize("feedback", ["black", "total", "positions"])
def test_the_exported_page_plays_other_feedback(page, tmp_path, feedback):
    rules, secret = Rules(3, 3, feedback=feedback), "321"
    save_strategy(solve(rules).strategy, tmp_path / "page.html", format="html")
    page.goto((tmp_path / "page.html").as_uri())
    guesser = page.locator(".guesser")
    while (guess := guesser.locator(".turn .code").last.get_attribute("aria-label")) != secret:
        click(guesser, str(score(secret, guess, rules)))
    click(guesser, "That is it")
    expect(guesser).to_contain_text(f"Your code is {secret},")


def test_pegs_have_the_colours_that_they_stand_for(page, address):
    page.goto(address)
    page.get_by_text("Change the rules").click()
    page.get_by_role("textbox", name="Symbols").fill("RGBYOP")
    page.get_by_label("Mode").select_option("break")
    click(page, "Start")
    blue = page.locator(".palette .peg", has_text="B")
    expect(blue).to_have_css("background-color", "rgb(106, 165, 255)")
