"""Trains the full-table strategy, and measures it. `docs/full-table.md` describes the method."""
