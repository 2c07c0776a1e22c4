from .commands import main as main
from .jupyter.widget import display as display
