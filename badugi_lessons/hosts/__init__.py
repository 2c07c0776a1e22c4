"""The places in which the course runs. A host makes desks and carries messages."""

from .cli import main as main
