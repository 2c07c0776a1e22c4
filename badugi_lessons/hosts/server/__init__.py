"""The class server: the site's pages, with their panels run here and carried by a websocket."""
