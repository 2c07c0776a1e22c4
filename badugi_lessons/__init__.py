"""Badugi, the four-card lowball poker game: hands, deals, odds, opponents and quizzes.

>>> str(evaluate("As 2h 3d Kd"))
'three-card 3-2-A'
"""

from importlib import import_module

import lazy_loader

from ._util import Hooks

# `__init__.pyi` lists the public names. Each loads on first use, so evaluating a hand starts fast.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

Hooks.picture = lambda thing: import_module(".course.render", __name__).picture(thing)
Hooks.display = lambda panel: import_module(".hosts", __name__).display(panel)
