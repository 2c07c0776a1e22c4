"""Runs the server as a JupyterHub service, where the hub says who each person is."""

from typing import Any

from tornado.web import HTTPError

from badugi_lessons._util import BadugiError

from .base_handler import BaseHandler


def with_hub_login(routes: list[tuple[str, type[BaseHandler]]]) -> list[tuple[str, Any]]:
    """Return the routes changed to need a hub login, and the route that a login comes back to."""
    try:
        from jupyterhub.services.auth import HubOAuthCallbackHandler, HubOAuthenticated
    except ImportError:
        raise BadugiError("--teachers needs JupyterHub in the same environment.") from None

    class HubLoginRequired(HubOAuthenticated, BaseHandler):  # type: ignore[misc]
        """Sets `hub_user`, or sends the browser to the hub's login page."""

        async def prepare(self) -> None:
            await BaseHandler.prepare(self)
            # This caches the hub's answer, so that `current_user` does not block the event loop.
            await self.hub_auth.get_user(self, sync=False)
            self.hub_user = self.current_user
            if self.hub_user:
                if self.hub_user["kind"] != "user":  # It is another of the hub's services.
                    raise HTTPError(403)
            elif self.request.method == "GET" and "Upgrade" not in self.request.headers:
                self.redirect(self.get_login_url())
            else:  # A form or a websocket cannot be sent to log in.
                raise HTTPError(403)

    hub_routes: list[tuple[str, Any]] = [("oauth_callback", HubOAuthCallbackHandler)]
    for pattern, handler in routes:
        handler_with_login = type(handler.__name__, (HubLoginRequired, handler), {})
        hub_routes.append((pattern, handler_with_login))
    return hub_routes
