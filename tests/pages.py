"""Reading a widget's markup as its user would."""

import base64
import html
import re


def words(thing):
    """The text of a widget, a picture or some markup, with single spaces."""
    markup = (
        thing.html if hasattr(thing, "html") else getattr(thing, "_repr_html_", thing.__str__)()
    )
    markup = re.sub(r"<a [^>]* download=[^>]*>", " ", str(markup))  # It looks like a button.
    inline = re.sub(r"</?(?:a|b|i|s|span)\b[^>]*>", "", markup)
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


def click(panel, label):
    """Press the first button whose label begins so."""
    found = [control for text, *control in buttons(panel) if text.startswith(label)]
    assert found, f"No button {label!r} in: {words(panel)}"
    panel.press(*found[0])
    return panel


def sign_in(panel, name):
    """Give a name as a learner would, first opening the box for it if need be."""
    if 'data-act="name"' not in panel.html:
        panel.press("rename")
    panel.press("name", name)
    panel.press("sign_in")
    assert "did not work" not in panel.html
    return panel


def downloaded(panel):
    return base64.b64decode(re.search('octet-stream;base64,([^"]*)', panel.html)[1])
