import pytest
from playwright.sync_api import expect

from badugi_lessons import course

PAGES = [path for path in sorted(course.NOTEBOOKS.glob("*.ipynb")) if path.stem != "glossary"]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_each_page_is_accessible_in_both_themes_and_fits_400_pixels(lab, path):
    stills = path.read_text(encoding="utf-8").count("This is a still picture")
    lab.open(path.stem, run=False)
    expect(lab.page.get_by_text("This is a still picture")).to_have_count(stills)
    lab.run_all()
    expect(lab.widgets).to_have_count(stills)
    assert lab.violations() == []
    try:
        lab.theme("Dark")
        lab.width(400)
        assert lab.violations() == []
        assert lab.overflowing() == []
    finally:
        lab.theme("Light")
