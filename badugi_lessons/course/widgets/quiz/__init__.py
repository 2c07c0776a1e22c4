"""Questions, and a learner's progress."""
