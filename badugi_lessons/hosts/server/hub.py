"""As a JupyterHub service, the hub says who each person is."""

from typing import Any

from tornado.web import HTTPError

from badugi_lessons._util import BadugiError

from .base_handler import Guarded


def behind_the_hub(routes: list[tuple[str, type[Guarded]]]) -> list[tuple[str, Any]]:
    """The same routes for people whom the hub has let in, and the hub's way back to us."""
    try:
        from jupyterhub.services.auth import HubOAuthCallbackHandler, HubOAuthenticated
    except ImportError:
        raise BadugiError("--teachers needs JupyterHub in the same environment.") from None

    class Vouched(HubOAuthenticated, Guarded):  # type: ignore[misc]
        async def prepare(self) -> None:
            await Guarded.prepare(self)
            await self.hub_auth.get_user(self, sync=False)  # So that the next line need not wait.
            self.account = self.current_user
            if self.account and self.account["kind"] == "user":
                return
            if self.account or self.request.method != "GET" or "Upgrade" in self.request.headers:
                raise HTTPError(403)
            self.redirect(self.get_login_url())

    vouched = [(path, type(one.__name__, (Vouched, one), {})) for path, one in routes]
    return [("oauth_callback", HubOAuthCallbackHandler), *vouched]
