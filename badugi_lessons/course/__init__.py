"""The course: its lessons, quizzes, saved progress, pictures and widgets."""
