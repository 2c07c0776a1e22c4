"""Runs the server as a JupyterHub service, where the hub says who each person is."""

from contextlib import suppress
from typing import Any

from tornado.ioloop import PeriodicCallback
from tornado.web import HTTPError

from badugi_lessons._util import BadugiError

from .base_handler import BaseHandler
from .websocket import PanelSocket

_CHECK_SIGN_IN_EVERY_MS = 60_000


class _HubLoginRequired(BaseHandler):
    """Sets `hub_user`, or sends the browser to the hub's login page."""

    hub_auth: Any  # It comes from JupyterHub's mixin.

    async def prepare(self) -> None:
        await super().prepare()
        # This caches the hub's answer, so that `current_user` does not block the event loop.
        await self.hub_auth.get_user(self, sync=False)
        self.hub_user = self.current_user
        if not self.hub_user:
            self.ask_to_log_in()
        elif self.hub_user["kind"] != "user":  # It is another of the hub's services.
            raise HTTPError(403)

    def ask_to_log_in(self) -> None:
        if self.request.method != "GET":  # A form cannot be sent to log in.
            raise HTTPError(403)
        self.redirect(self.get_login_url())


class _HubSocket(_HubLoginRequired, PanelSocket):
    """Keeps asking the hub, since a tab may stay open long after its sign-in has ended."""

    _checks: PeriodicCallback | None = None

    def ask_to_log_in(self) -> None:
        """Let the socket open. It is closed at once, with a code that tells the tab why."""

    def open(self, *_: str, **__: str) -> None:
        self._checks = PeriodicCallback(self._check_sign_in, _CHECK_SIGN_IN_EVERY_MS)
        self._checks.start()
        super().open()

    def on_close(self) -> None:
        if self._checks:
            self._checks.stop()
        super().on_close()

    async def _check_sign_in(self) -> None:
        token = self.hub_auth.get_token(self)
        with suppress(HTTPError):  # A hub that cannot be reached signs nobody out.
            if not await self.hub_auth.user_for_token(token, use_cache=False, sync=False):
                self.hub_user = None


def with_hub_login(routes: list[tuple[str, type[BaseHandler]]]) -> list[tuple[str, Any]]:
    """Return the routes changed to need a hub login, and the route that a login comes back to."""
    try:
        from jupyterhub.services.auth import HubOAuthCallbackHandler, HubOAuthenticated
    except ImportError:
        raise BadugiError("--teachers needs JupyterHub in the same environment.") from None

    hub_routes: list[tuple[str, Any]] = [("oauth_callback", HubOAuthCallbackHandler)]
    for pattern, handler in routes:
        ours = [_HubSocket] if handler is PanelSocket else [_HubLoginRequired, handler]
        hub_routes.append((pattern, type(handler.__name__, (HubOAuthenticated, *ours), {})))
    return hub_routes
