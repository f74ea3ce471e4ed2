"""The reply that leads to a node, as a file has it."""

from functools import lru_cache

from pegwise.core.feedback import AnyReply, Feedback


@lru_cache(maxsize=1024)
def reply_in(text: str, feedback: Feedback, pegs: int) -> AnyReply | None:
    """None unless it is a whole reply: a branch has no unknown or negative whites."""
    reply = feedback.read(text, pegs)
    return None if "?" in text or (reply and (feedback.pair(reply)[1] or 0) < 0) else reply
