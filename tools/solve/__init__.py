"""Trains the solution of heads-up Badugi. `python start.py solve` runs it."""
