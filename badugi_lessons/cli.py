"""The address of the command, which every installed `badugi-lessons` script has in it."""

from .hosts import main as main
