from .odds.bet_reader import BetReader as BetReader
from .odds.equity_calculator import EquityCalculator as EquityCalculator
from .odds.late_decisions import BreakOrKeep as BreakOrKeep, LastRoundSolver as LastRoundSolver
from .odds.outs import DrawSimulator as DrawSimulator, OutsGrid as OutsGrid
from .odds.starting_hands import DrawReader as DrawReader, OpeningChart as OpeningChart
from .odds.table_seats import Seats as Seats
from .panel import Drawing as Drawing, Panel as Panel
from .personal import PersonalPanel as PersonalPanel
from .play.bets_and_pots import (
    RaiseCalculator as RaiseCalculator,
    Scoops as Scoops,
    SidePots as SidePots,
)
from .play.card_pickers import HandPicker as HandPicker, Rankings as Rankings
from .play.coached_table import CoachedTable as CoachedTable
from .play.dealer import Dealer as Dealer, DrawTrial as DrawTrial
from .play.guided_hand import GuidedHand as GuidedHand
from .play.hand_judge import Judge as Judge
from .play.hand_review import HandReview as HandReview
from .play.luck_or_skill import LuckOrSkill as LuckOrSkill
from .play.play_table import Play as Play
from .play.seat_panel import SPEEDS as SPEEDS, SeatPanel as SeatPanel
from .play.sitting_summary import chips_summary as chips_summary
from .play.table import Table as Table
from .play.timeline import Timeline as Timeline
from .quiz.course_map import CourseMap as CourseMap
from .quiz.dashboard import Dashboard as Dashboard
from .quiz.exam_navigation import ExamNavigation as ExamNavigation
from .quiz.exercise import Exercise as Exercise
from .quiz.practice import Practice as Practice, Puzzles as Puzzles
from .quiz.quiz import Quiz as Quiz
from .quiz.todays_ten import TodaysTen as TodaysTen
from .study.explorer import Explorer as Explorer
from .study.spot_editor import SpotEditor as SpotEditor
from .study.strategy_card import StrategyCard as StrategyCard
