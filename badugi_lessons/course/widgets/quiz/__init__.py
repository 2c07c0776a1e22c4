"""The widgets that ask questions, and those that show a learner's progress."""
