"""A strong strategy for fixed-limit Badugi at three to eight seats."""

from .lines import Table, TableLine, table_line
from .playouts import play_out, sample_indices
from .real_deals import covers, first_line, line_at, strategy
from .stored_strategy import stored_strategy
