"""The course's widgets, as `__init__.pyi` lists them. End a cell with one to use it."""

import lazy_loader

__getattr__, __dir__, _offered = lazy_loader.attach_stub(__name__, __file__)
__all__ = [
    name for name in _offered if name not in ("Page", "Panel", "Personal", "school")
]  # For hosts.
