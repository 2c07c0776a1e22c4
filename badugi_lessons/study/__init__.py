"""Tools for studying the game: odds, the solver, the strong bots, the coach and hand histories."""
