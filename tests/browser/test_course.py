import pytest
from playwright.sync_api import expect

from badugi_lessons.course import lessons

EVERYDAY = {"00_start_here", "05_quiz"}
PAGES = [
    pytest.param(path, marks=() if path.stem in EVERYDAY else pytest.mark.thorough)
    for path in sorted(lessons.NOTEBOOKS.glob("*.ipynb"))
    if b"widgets." in path.read_bytes()
]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_each_page_opens_live_and_is_accessible_in_both_themes_and_at_400_pixels(lab, path):
    stills = path.read_text(encoding="utf-8").count("This is a still picture")
    lab.lesson(path.stem)
    expect(lab.page.get_by_text("This is a still picture")).to_have_count(0)
    expect(lab.page.get_by_role("heading", level=1)).to_be_in_viewport()
    expect(lab.page.locator(".jp-CodeCell .cm-editor:visible")).to_have_count(
        6 * ("bot" in path.stem)
    )
    expect(lab.widgets).to_have_count(stills)
    assert lab.violations() == []
    try:
        lab.theme("Dark")
        lab.width(400)
        assert lab.violations() == []
        assert lab.overflowing() == []
    finally:
        lab.theme("Light")
