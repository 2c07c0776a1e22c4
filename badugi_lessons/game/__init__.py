"""The game itself: cards, rankings, the engine and the simple bots.

This layer is plain Python. It needs no NumPy, and imports nothing from the other three layers.
"""
