"""Boards, prompts, tables and progress bars."""
