"""Counting, equity and strategy."""
