"""The widgets about odds: counting outs, shares of the pot, and strategy."""
