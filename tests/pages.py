"""Reading a widget's markup as its user would."""

import html
import re


def words(thing):
    """The text of a widget, a picture or some markup, with single spaces."""
    markup = (
        thing.html if hasattr(thing, "html") else getattr(thing, "_repr_html_", thing.__str__)()
    )
    inline = re.sub(r"</?(?:b|i|s|span)\b[^>]*>", "", str(markup))
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", inline)).replace("\ufe0e", "").split())


def buttons(panel):
    """The label, act and value of each button that can be pressed."""
    found = re.findall(r"<button([^>]*)>(.*?)</button>", str(panel.html), re.DOTALL)
    return [
        (words(label), *map(html.unescape, control.groups()))
        for attributes, label in found
        if " disabled=" not in attributes
        and (control := re.search('data-act="(.*?)" data-value="(.*?)"', attributes))
    ]
