"""The class server. It shows the site's pages, but runs their panels here, over a websocket."""
