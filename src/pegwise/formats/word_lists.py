"""A file of secrets or guesses."""

from pegwise.core.codes import tidy
from pegwise.core.word_lists import WordList
from pegwise.formats.files import PathLike, name_of, read_text

MAX_MEGABYTES = 64


def read_word_list(path: PathLike) -> WordList:
    return WordList(name_of(path), tidy(read_text(path, MAX_MEGABYTES)).split())
