"""A Wordle bot for any number of chats. Between two messages, a game is only a line of JSON.

Call `answer` from your chat service's handler, and keep `games` in its database. Whoever can read
a game's JSON can read its secret, so it stays on your side.
"""

import io
import sys
from collections.abc import MutableMapping

from pegwise import CodeError, Game, Rules, TranscriptError, hint, review

RULES = Rules.preset("wordle")


def answer(games: MutableMapping[str, str], chat: str, message: str) -> str:
    """The bot's answer to a message, which is a guess or "?" for a hint."""
    try:
        game = Game.from_json(games[chat]) if chat in games else Game(RULES)
    except TranscriptError as error:
        del games[chat]
        return f"{error} Send a word to start a new one."
    if message.strip() == "?":
        return str(hint(game.transcript))
    try:
        game.guess(message.strip(" .!"))  # a phone adds a full stop by itself
    except CodeError as error:
        return str(error)
    if not game.is_over:
        games[chat] = game.to_json()
        return str(game)
    games.pop(chat, None)
    return f"{game}\n\n{game.transcript.squares()}\n\n{review(game.transcript)}"


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe would refuse the squares
        sys.stdout.reconfigure(encoding="utf-8")
    # A new chat gets a random secret. These two have fixed ones, so that every run is the same.
    games = {
        "first": Game(RULES, secret="light").to_json(),
        "second": Game(RULES, secret="pound").to_json(),
    }
    for chat, message in [
        ("first", "crane"),
        ("second", "crane"),
        ("first", "xxxxx"),
        ("second", "?"),
        ("first", "moist"),
        ("first", "light"),
    ]:
        print(f"[{chat}] {message}\n{answer(games, chat, message)}\n")
