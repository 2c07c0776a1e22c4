"""The places in which the course runs. A host makes workspaces and carries messages."""

import lazy_loader

__getattr__, __dir__, _ = lazy_loader.attach_stub(__name__, __file__)
