"""The pages of a term: assignments, the gradebook, and a page for each learner."""
