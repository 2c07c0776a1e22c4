from .teacher.bank_editor import BankEditor as BankEditor
from .teacher.exporter import Exporter as Exporter
from .teacher.marker import Marker as Marker
from .teacher.projector import Projector as Projector
