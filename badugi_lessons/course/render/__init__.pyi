from . import charts as charts
from .bank_files import bank_file_notes as bank_file_notes, encoding_menu as encoding_menu
from .bots import format_win_rate as format_win_rate, win_rate_chart as win_rate_chart
from .card_table import dead_cards as dead_cards, table_picture as table_picture
from .cards import (
    card_button as card_button,
    deck as deck,
    hand as hand,
    inline_cards as inline_cards,
    text_with_cards as text_with_cards,
    value_cards as value_cards,
    value_explanation as value_explanation,
)
from .coach import (
    VERDICT_TONES as VERDICT_TONES,
    advice_details as advice_details,
    coach_answer as coach_answer,
    cost_in_words as cost_in_words,
    hint as hint,
    results_chart as results_chart,
    review_headline as review_headline,
    reviewed_decision as reviewed_decision,
    reviewed_decisions as reviewed_decisions,
    spot_picture as spot_picture,
)
from .engine import (
    deal_log as deal_log,
    face_up_view as face_up_view,
    seat_names as seat_names,
    split_pot_hands as split_pot_hands,
)
from .hand_grid import hand_grid as hand_grid
from .history import (
    hand_result as hand_result,
    hand_source as hand_source,
    history_problems as history_problems,
    history_summary as history_summary,
    results_table as results_table,
    winnings_report as winnings_report,
)
from .improvement import (
    cost_of_play as cost_of_play,
    cost_with_margin as cost_with_margin,
    leak_list as leak_list,
    work_done as work_done,
)
from .narration import (
    YOU as YOU,
    count_pots as count_pots,
    narrate as narrate,
    pot_name as pot_name,
)
from .odds import (
    keep_or_break as keep_or_break,
    outs_grid as outs_grid,
    outs_in_words as outs_in_words,
    player_holding as player_holding,
    share_bar as share_bar,
    top_card_bars as top_card_bars,
)
from .odds_charts import convergence_chart as convergence_chart, curves_chart as curves_chart
from .odds_strategy import last_round_tables as last_round_tables, opening_boxes as opening_boxes
from .printing import (
    TEMPLATES as TEMPLATES,
    fill_template as fill_template,
    papers as papers,
    portable_html as portable_html,
    rules_sheet as rules_sheet,
)
from .progress import (
    mastery_meters as mastery_meters,
    past_attempts as past_attempts,
    review_schedule as review_schedule,
    reviews_due as reviews_due,
)
from .questions import (
    answer_review as answer_review,
    exam_page as exam_page,
    hand_in_link as hand_in_link,
    lesson_link as lesson_link,
    marked_options as marked_options,
    option_buttons as option_buttons,
    practice_question as practice_question,
    question_text as question_text,
    reviewed_answer as reviewed_answer,
    score_summary as score_summary,
    topics_to_revisit as topics_to_revisit,
    wrong_answer_feedback as wrong_answer_feedback,
)
from .registry import picture as picture, to_html as to_html
from .slides import (
    BACK_KEYS as BACK_KEYS,
    NEXT_KEYS as NEXT_KEYS,
    full_screen_button as full_screen_button,
    slide as slide,
)
from .solver import (
    choice_label as choice_label,
    play_by_kind_of_hand as play_by_kind_of_hand,
    play_of_one_hand as play_of_one_hand,
    range_bars as range_bars,
)
from .strategy_summary import (
    strategy_card as strategy_card,
    strategy_card_page as strategy_card_page,
)
