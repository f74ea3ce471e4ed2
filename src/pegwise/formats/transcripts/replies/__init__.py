"""One reply, from text to a value and back. `any_feedback.py` is the way in.

The `Style` says what to expect, and its feedback picks one of the `shapes`. Blacks and whites are
cut into `tokens`, whose `kinds` must fit one of the `notations`. The result is a `written` reply.
"""
