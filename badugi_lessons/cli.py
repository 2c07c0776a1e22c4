"""The entry point that an installed `badugi-lessons` script imports."""

from .hosts import main as main
