"""Objects to HTML. The module named after a part draws that part's objects."""
