"""Web hosts on loopback: a real nginx, and a host whose files a test can spoil."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import quote

import pytest

# The settings of Debian's nginx.conf and default site that bear on a static file.
AS_INSTALLED = """
    include /etc/nginx/mime.types;
    default_type application/octet-stream;
    gzip on;
    location / { try_files $uri $uri/ =404; }
"""
# It knows six endings and refuses any other, as it does names that begin with "." or "_".
# It also redirects "x.html" to "x", and "index.html" to the folder.
FUSSY = r"""
    types {
        text/html html; text/javascript js; text/css css;
        application/json json; image/png png; image/svg+xml svg;
    }
    add_header X-Content-Type-Options nosniff;
    if ($request_uri ~ ^(.*/)index\.html$) { return 308 $1; }
    if ($request_uri ~ ^(.*)\.html$) { return 308 $1; }
    location ~ /[._] { return 403; }
    location ~ \.(html|js|css|json|png|svg)$ { }
    location ~ \.[^/]*$ { return 404; }
    location / { try_files $uri.html $uri/index.html =404; }
"""
_CONFIGURATION = """
    daemon off;
    master_process off;
    pid nginx.pid;
    events {{ }}
    http {{
        access_log off;
        client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
        uwsgi_temp_path temp; scgi_temp_path temp;
        server {{ listen 127.0.0.1:{port}; root "{root}"; {settings} }}
    }}
"""


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, settings):
    """Give the address at which nginx serves `folder`, as a sub-path of its parent."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program or not Path("/etc/nginx/mime.types").exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Debian's nginx is not installed.")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with TemporaryDirectory() as prefix:
        configuration = _CONFIGURATION.format(port=port, root=folder.parent, settings=settings)
        Path(prefix, "nginx.conf").write_text(configuration)
        command = [program, "-p", prefix, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as server:
            try:
                while not _is_listening(port):
                    assert server.poll() is None, "nginx did not start."
                    time.sleep(0.02)
                yield f"http://127.0.0.1:{port}/{quote(folder.name)}/"
            finally:
                server.terminate()


class _SpoilingHandler(SimpleHTTPRequestHandler):
    def do_GET(self):
        for part, spoil in self.server.faults.items():
            if part in self.path:
                return spoil(self)
        return super().do_GET()

    def reply(self, content, content_type):
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.end_headers()
        self.wfile.write(content)

    @property
    def content(self):
        return Path(self.translate_path(self.path)).read_bytes()

    def log_message(self, *_):
        pass


class _QuietServer(ThreadingHTTPServer):
    def handle_error(self, *_):
        """Ignore a browser that hangs up half-way."""


@contextmanager
def spoiling(folder, faults):
    """Give the address of `folder`. `faults` maps a part of a path to what answers it."""
    handler = partial(_SpoilingHandler, directory=str(folder.parent))
    with _QuietServer(("127.0.0.1", 0), handler) as server:
        server.faults = faults
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{quote(folder.name)}/"
        finally:
            server.shutdown()
