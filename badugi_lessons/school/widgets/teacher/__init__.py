"""Setting, projecting and marking quizzes."""
