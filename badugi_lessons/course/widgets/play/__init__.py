"""Hands, tables and deals."""
