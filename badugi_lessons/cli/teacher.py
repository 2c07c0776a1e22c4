"""The teacher's commands."""

from __future__ import annotations

import argparse


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Each command sets `run`, a function of the parsed options that returns an exit code."""
