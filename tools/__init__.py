"""Programs for those who work on the project. None of them is installed with the package."""
