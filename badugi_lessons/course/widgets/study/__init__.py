"""Widgets for studying single decisions."""
