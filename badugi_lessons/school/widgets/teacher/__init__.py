"""The widgets on the teacher's page, which set, project, mark and write quizzes."""
