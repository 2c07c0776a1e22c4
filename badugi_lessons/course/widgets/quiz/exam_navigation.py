"""Moving between the questions of an exam, for a quiz and for a class's exam alike."""

from abc import ABC, abstractmethod


class ExamNavigation(ABC):
    """A mixin for a panel that draws `render.exam_page`. It handles all of it but Finish.

    Questions and options are counted from 0, in the order in which the learner sees them.
    """

    @property
    @abstractmethod
    def question_index(self) -> int:
        """The index of the question on the page."""

    @abstractmethod
    def go_to_question(self, index: int) -> None:
        """Show another question."""

    @abstractmethod
    def choose_option(self, question_index: int, option_index: int) -> None:
        """Save an answer, in place of any earlier answer to that question."""

    def on_choose(self, indexes: str) -> None:
        # The button names its question too, so that a late click cannot answer the next one.
        question_index, option_index = map(int, indexes.split())
        self.choose_option(question_index, option_index)

    def on_next(self, _: str) -> None:
        self.go_to_question(self.question_index + 1)

    def on_back(self, _: str) -> None:
        self.go_to_question(self.question_index - 1)

    def on_go(self, index: str) -> None:
        self.go_to_question(int(index))
