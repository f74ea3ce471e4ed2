"""Mastermind and Bulls and Cows. The names listed here are the whole public API."""

import importlib
from typing import TYPE_CHECKING

__all__ = [
    "Candidates",
    "Check",
    "CheckedTurn",
    "CheckpointError",
    "ClusterError",
    "CodeError",
    "Explanation",
    "FileError",
    "Grades",
    "Hint",
    "ImpossibleGameError",
    "LimitError",
    "MissingExtraError",
    "Node",
    "OptionError",
    "PegwiseError",
    "Player",
    "Progress",
    "Puzzle",
    "PuzzleSet",
    "Repair",
    "Reply",
    "ReplyTable",
    "Review",
    "ReviewedTurn",
    "Rules",
    "RulesError",
    "Solution",
    "SolveInterrupted",
    "SolverError",
    "Step",
    "Strategy",
    "StrategyError",
    "Suggestion",
    "Transcript",
    "TranscriptError",
    "Turn",
    "Verification",
    "candidates",
    "check",
    "evaluate",
    "explain",
    "grade",
    "hint",
    "load_strategy",
    "parse_transcript",
    "partition",
    "puzzle",
    "reply_table",
    "review",
    "save_strategy",
    "score",
    "shipped_strategy",
    "solve",
    "verify",
]

if TYPE_CHECKING:
    from pegwise.audit.verifier import Verification
    from pegwise.coach.books import shipped_strategy
    from pegwise.coach.hints import Hint, Suggestion, hint
    from pegwise.coach.reviews import Review, ReviewedTurn, review
    from pegwise.core.codes import Reply
    from pegwise.core.errors import (
        CheckpointError,
        ClusterError,
        CodeError,
        FileError,
        ImpossibleGameError,
        LimitError,
        MissingExtraError,
        OptionError,
        PegwiseError,
        RulesError,
        SolverError,
        StrategyError,
        TranscriptError,
    )
    from pegwise.core.rules import Rules
    from pegwise.core.scoring import score
    from pegwise.deduction.steps import Step
    from pegwise.formats.strategies.storage import load_strategy, save_strategy
    from pegwise.formats.transcripts.reader import parse_transcript
    from pegwise.lab.evaluation import evaluate
    from pegwise.lab.grade_logs import grade
    from pegwise.lab.grade_result import Grades
    from pegwise.lab.players import Player
    from pegwise.lab.tables import ReplyTable, reply_table
    from pegwise.puzzles.making import Puzzle, PuzzleSet, puzzle
    from pegwise.records.strategy import Node, Strategy
    from pegwise.records.transcript import Transcript
    from pegwise.records.turns import Turn
    from pegwise.referee.candidates import Candidates, candidates, partition
    from pegwise.referee.diagnosis import Check, CheckedTurn, check
    from pegwise.referee.explanation import Explanation, explain
    from pegwise.referee.repairs import Repair
    from pegwise.solving.solution import Progress, Solution, SolveInterrupted
    from pegwise.solving.solve import solve
    from pegwise.verification import verify
else:
    # Each name is imported on first use, so that a command starts quickly.
    _HOMES = {
        "coach.hints": "Hint Suggestion hint",
        "referee.diagnosis": "Check CheckedTurn check",
        "referee.repairs": "Repair",
        "referee.candidates": "Candidates candidates partition",
        "lab.evaluation": "evaluate",
        "lab.grade_result": "Grades",
        "lab.players": "Player",
        "lab.grade_logs": "grade",
        "lab.tables": "ReplyTable reply_table",
        "referee.explanation": "Explanation explain",
        "deduction.steps": "Step",
        "puzzles.making": "Puzzle PuzzleSet puzzle",
        "coach.reviews": "Review ReviewedTurn review",
        "coach.books": "shipped_strategy",
        "core.codes": "Reply",
        "core.errors": "CheckpointError ClusterError CodeError FileError ImpossibleGameError "
        "LimitError MissingExtraError OptionError PegwiseError RulesError "
        "SolverError StrategyError TranscriptError",
        "core.rules": "Rules",
        "core.scoring": "score",
        "records.strategy": "Node Strategy",
        "records.transcript": "Transcript",
        "records.turns": "Turn",
        "audit.verifier": "Verification",
        "formats.strategies.storage": "load_strategy save_strategy",
        "formats.transcripts.reader": "parse_transcript",
        "solving.solution": "Progress Solution SolveInterrupted",
        "solving.solve": "solve",
        "verification": "verify",
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(importlib.import_module(f"pegwise.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'pegwise' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
