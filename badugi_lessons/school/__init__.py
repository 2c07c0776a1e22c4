"""A teacher's tools: marking, and the classes and exams of the class server."""
