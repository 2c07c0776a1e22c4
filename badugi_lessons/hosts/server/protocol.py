"""What a tab and the server say to each other. `static/python.js` is the tab's end.

The tab sends a `PanelRequest`, which never holds any code. The server sends these, as JSON:

    {"page": NAME, "pages": {CELL: PAGE}}      Panels that have changed.
    {"id": ID, "label": TEXT, "share": 0.5}    How far a slow request has got, or why it waits.
    {"id": ID}                                 A request is done.
    {"call": BANNER, "exam": true, "to": NAME} The banner and its link. It is also the heartbeat.
"""

from dataclasses import dataclass, field
from typing import Any

# The codes with which the server closes a socket. With no code, the tab connects again.
NOT_UNDERSTOOD = 4400
SIGNED_OUT = 4401
HUB_SIGN_IN_ENDED = 4403
TOO_MANY_TABS = 4429


@dataclass
class PanelRequest:
    """What a tab sends. With no `message`, it only asks for the cell's panel as it is now."""

    id: int
    page: str
    cell: int
    message: dict[str, Any] | None = None
    files: list[str] = field(default_factory=list)  # In base64.
    stop: bool = False  # Whether it only asks for the tab's jobs to be ended.
