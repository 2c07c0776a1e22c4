"""The course as static files. Python runs in the reader's browser, under Pyodide."""
