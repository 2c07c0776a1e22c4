from .commands import main as main
from .jupyter.screen import display as display
