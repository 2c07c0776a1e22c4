"""The course in Jupyter: panels as widgets, and JupyterLab set up for reading lessons."""
