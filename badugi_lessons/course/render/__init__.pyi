from . import charts as charts
from .bots import intervals as intervals, rate as rate
from .card_table import dead_cards as dead_cards, felt as felt
from .cards import (
    card_button as card_button,
    deck as deck,
    explained as explained,
    hand as hand,
    inline as inline,
    laid_out as laid_out,
    with_cards as with_cards,
)
from .coach import (
    TONES as TONES,
    coach_answer as coach_answer,
    cost as cost,
    decision as decision,
    hint as hint,
    results_chart as results_chart,
    review_headline as review_headline,
    spot as spot,
    working as working,
)
from .engine import face_up as face_up, halves as halves, log as log, seat_names as seat_names
from .history import (
    about_hand as about_hand,
    contents as contents,
    groups as groups,
    outcome as outcome,
    troubles as troubles,
    winnings as winnings,
)
from .narration import YOU as YOU, pot_name as pot_name, story as story
from .odds import (
    bar as bar,
    break_even as break_even,
    holding as holding,
    outs_grid as outs_grid,
    outs_in_words as outs_in_words,
    top_card_bars as top_card_bars,
)
from .odds_charts import curves as curves, settling as settling
from .odds_strategy import opening as opening, solution as solution
from .printing import (
    PAGES as PAGES,
    page as page,
    papers as papers,
    rules_sheet as rules_sheet,
    wording as wording,
)
from .progress import (
    due as due,
    due_line as due_line,
    leaks as leaks,
    mastery as mastery,
    past as past,
)
from .questions import (
    asked as asked,
    choices as choices,
    every_answer as every_answer,
    exam_page as exam_page,
    hand_in as hand_in,
    lesson_link as lesson_link,
    revealed as revealed,
    score as score,
    slip as slip,
    stem as stem,
    to_revisit as to_revisit,
)
from .registry import picture as picture, to_html as to_html
from .slides import BACK as BACK, ON as ON, full_screen as full_screen, slide as slide
from .solver import (
    by_kind as by_kind,
    choice as choice,
    one_hand as one_hand,
    two_ranges as two_ranges,
)
