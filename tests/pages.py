"""Reading a widget's markup as its user would."""

import html
import re


def words(markup):
    """The text of a page, with single spaces."""
    plain = html.unescape(re.sub("<[^>]+>", " ", str(markup))).replace("\ufe0e", "")
    return " ".join(plain.split())


def buttons(panel):
    """The label, act and value of each button that can be pressed."""
    found = re.findall(r"<button([^>]*)>(.*?)</button>", str(panel.html), re.DOTALL)
    return [
        (words(label), *map(html.unescape, control.groups()))
        for attributes, label in found
        if " disabled=" not in attributes
        and (control := re.search('data-act="(.*?)" data-value="(.*?)"', attributes))
    ]
