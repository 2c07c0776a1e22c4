from base64 import b64encode

import pytest

from badugi_lessons.course import lessons
from badugi_lessons.hosts.site import pages


def test_a_picture_in_the_docs_is_put_into_its_page(tmp_path):
    picture = (lessons.DOCS / "table.png").read_bytes()
    (tmp_path / "table.png").write_bytes(picture)
    (tmp_path / "guide.md").write_text('# Guide\n\n![The "deal" & pot](table.png)\n', "utf-8")
    (html,) = pages.from_document(tmp_path / "guide.md", []).parts
    assert f'<img src="data:image/png;base64,{b64encode(picture).decode()}"' in html
    assert 'alt="The &quot;deal&quot; &amp; pot"' in html


@pytest.mark.parametrize("host", ["site", "server"])
def test_every_picture_in_the_teachers_guides_is_shown(host):
    guides = [
        page for page in pages.course_contents(host, True)["At any time"] if not page.notebook
    ]
    assert guides
    for guide in guides:
        markdown = (lessons.DOCS / f"{guide.name}.md").read_text("utf-8")
        assert guide.parts[0].count('<img src="data:image/png') == markdown.count("![")
