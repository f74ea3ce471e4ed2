"""The feedback rules that the reader must name: those that it assumes, or advises.

No other file of the readers knows which rules there are.
"""

from pegwise.core.cures import Cure
from pegwise.core.feedback_rules import BLACK, FEEDBACKS, POSITIONS

BLACKS_FEEDBACK = FEEDBACKS[BLACK.name]
"""Assumed for a text that tells no whites, if the user or the text says that none are told."""

ROW_FEEDBACK = FEEDBACKS[POSITIONS.name]
"""Assumed for rows of coloured squares, and for a log of Wordle."""

IF_ONLY_BLACKS = Cure("If only blacks were told, use {}.", "reply", BLACK.name)
IF_OUT_OF_ALL = Cure("If it counts the right pegs out of all, use {}.", "feedback", BLACK.name)
FOR_A_ROW = Cure("For a mark on each peg in its place, use {}.", "feedback", POSITIONS.name)
IF_A_ROW = Cure("If each belongs to the peg in its place, use {}.", "feedback", POSITIONS.name)
