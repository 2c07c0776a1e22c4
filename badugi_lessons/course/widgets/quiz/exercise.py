"""The widget for a lesson's exercises, which have no score and can be tried again."""

from badugi_lessons.course import quiz, render
from badugi_lessons.course.quiz import BankLike, Knowledge, Option
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import Content, badge, note, row, stack, text
from badugi_lessons.course.render.styles import ALIGN_RIGHT, TOP_BORDER
from badugi_lessons.course.widgets.personal import PersonalPanel


class Exercise(PersonalPanel):
    """The questions with these ids, from a lesson's exercises or any bank. No ids means all."""

    def __init__(self, bank: BankLike, *ids: str) -> None:
        self._bank = quiz.load_exercises(bank)
        self._bank_id = quiz.id_in_progress(self._bank)
        questions = [
            self._bank.question(question_id) for question_id in ids
        ] or self._bank.questions
        self.refuse_withheld(questions)
        self.questions = [question.shuffled(self._bank.id) for question in questions]
        self.title = "Exercise" if len(questions) == 1 else "Exercises"
        self.workspace_changed(newcomer=True)

    def workspace_changed(self, newcomer: bool) -> None:
        if newcomer:
            self._options_tried: list[list[Option]] = [[] for _ in self.questions]
            self._focused_index: int | None = None  # The question that has the keyboard.
            # It says nothing about saving until it is used, or a lesson would show five warnings.
            self.warns_if_not_saving = False

    def on_answer(self, indexes: str) -> None:
        question_index, option_index = map(int, indexes.split())
        question = self.questions[question_index]
        option = question.options[option_index]
        self._options_tried[question_index].append(option)
        self.progress.log(
            quiz.EXERCISE_ENTRY,
            {
                "bank": self._bank_id,
                "id": question.id,
                "correct": option.correct,
                "option": option.id,
            },
        )
        self._focused_index = question_index
        self.warns_if_not_saving = True

    def on_again(self, index: str) -> None:
        """Clear one question, so that it can be answered again."""
        self._focused_index = int(index)
        self._options_tried[self._focused_index] = []

    def draw(self) -> Content:
        solved_ids = Knowledge.of(self.progress).solved.get(self._bank_id, ())
        return [
            self._draw_question(index, ever_solved=question.id in solved_ids)
            for index, question in enumerate(self.questions)
        ]

    def _draw_question(self, index: int, ever_solved: bool) -> Content:
        question = self.questions[index]
        tried = self._options_tried[index]
        total = len(self.questions)
        is_first = index == 0
        is_right = bool(tried) and tried[-1].correct
        if is_right:
            options = render.marked_options(question, tried[-1])
        else:
            buttons = render.option_buttons(question, "answer", f"{index} ", wrong=tried)
            feedback = (
                note(render.wrong_answer_feedback(tried[-1]), " Try again.", tone="bad")
                if tried
                else None
            )
            options = text(stack(buttons, feedback))
        top = row(
            badge("Exercise" if total == 1 else f"Exercise {index + 1} of {total}", "info"),
            badge("✓ Solved", "good") if ever_solved else None,
            row(
                button("Clear", "again", index, style=QUIET) if is_right else None,
                self.draw_learner_name(ask=False) if is_first else None,
                style=ALIGN_RIGHT,
            ),
        )
        return stack(
            top,
            render.question_text(question, focus=index == self._focused_index),
            options,
            style="" if is_first else f"{TOP_BORDER};margin-top:4px",
        )
