"""`python -m badugi_lessons` is the `badugi-lessons` command."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
