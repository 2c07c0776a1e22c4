"""A class server on loopback, and people who use it as a browser would."""

import html
import json
import re
import subprocess
import sys
import time
from base64 import b64encode
from urllib.parse import urljoin

import requests
import websocket

from tests.pages import buttons, click, words

PATIENCE = 30  # Seconds. Only a failing test waits this long.


class Server:
    program = ("-m", "badugi_lessons")

    def __init__(self, folder, *options):
        self.folder, self.options, self.port = folder, options, 0

    def start(self):
        command = [sys.executable, *self.program, "class", "--no-browser"]
        command += ["--data", str(self.folder), "--port", str(self.port), *self.options]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, encoding="utf-8"
        )
        self.output = ""
        while "Ctrl+C" not in self.output:
            line = self.process.stdout.readline()
            assert line, self.output
            self.output += line
        self.link = re.search(r"http\S+token=\w+", self.output)[0]
        self.address = self.link.partition("teach/")[0]
        self.port = self.port or int((re.search(r":(\d+)/", self.address) or [0, 0])[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()

    def teacher(self):
        teacher = Person(self.address)
        teacher.get(self.link)
        return teacher

    def make(self, title):
        """A teacher who is at the pages of a new class."""
        teacher = self.teacher()
        return teacher.make(title)

    def join(self, code, name, key=""):
        return Person(self.address).join(code, name, key)


class Person:
    """One browser. `home` is the folder of the last page that it was shown."""

    def __init__(self, address):
        self.address = self.home = address
        self.session, self.received, self.frames = requests.Session(), [], []
        self.session.trust_env = False

    def get(self, path, **options):
        return self._shown(self.session.get(urljoin(self.home, path), timeout=PATIENCE, **options))

    def post(self, path, **form):
        token = re.search('name="_xsrf" value="(.*?)"', self.session.get(self.address).text)[1]
        address = urljoin(self.home, path)
        return self._shown(self.session.post(address, {"_xsrf": token, **form}, timeout=PATIENCE))

    def _shown(self, reply):
        self.reply = reply
        self.received.append(reply.text)
        if found := re.search('data-who="(.*?)"', reply.text):
            self.home, self.fingerprint = urljoin(reply.url, "."), found[1]
        return reply

    def make(self, title):
        classes = self.open("index").press("title", title).press("make")
        name = re.escape(html.escape(" ".join(title.split())).replace("&quot;", "&#34;"))
        self.id, self.code = re.search(
            rf'href="(\w+)/index.html"[^>]*>{name}<.*?code (\w+)', classes.html
        ).groups()
        self.get(f"{self.id}/index.html")
        return self

    def join(self, code, name, key=""):
        self.post(self.post(self.address, code=code).url, name=name, key=key)
        return self

    def connect(self, home=None, fingerprint=None, zone="UTC", **options):
        home = home or self.home
        address = (
            f"{home.replace('http', 'ws', 1)}wire?who={fingerprint or self.fingerprint}&zone={zone}"
        )
        cookie = self.session.prepare_request(requests.Request("GET", home)).headers.get("Cookie")
        return websocket.create_connection(
            address, PATIENCE, cookie=cookie, http_no_proxy=["*"], **options
        )

    def open(self, page, cell=0, **options):
        if (
            widget := Widget(self.connect(**options), page, cell, self.received, self.frames)
        ).send():
            return widget
        raise Closed(widget.closed)

    def widget(self, page, code):
        """The widget of the first cell whose code has these words."""
        cells = re.findall(
            r'(?s)data-number="(\d+)".*?<textarea.*?>(.*?)</textarea>',
            self.get(f"{page}.html").text,
        )
        return self.open(page, next(int(n) for n, source in cells if code in html.unescape(source)))


class Closed(Exception):
    pass


class Widget:
    """A panel in a tab. It has enough of a panel's methods for `tests.pages`."""

    def __init__(self, socket, page, cell, received, frames=None):
        self.socket, self.page, self.cell, self.received = socket, page, cell, received
        self.frames = [] if frames is None else frames  # Every message, as text.
        self.asked, self.closed, self.banner, self.html = 0, None, "", ""

    def receive(self):
        kind, frame = self.socket.recv_data()
        if kind == websocket.ABNF.OPCODE_CLOSE:
            self.closed = int.from_bytes(frame[:2])
            return None
        data = json.loads(frame)
        self.frames.append(json.dumps(data, ensure_ascii=False))
        self.banner = data.get("call", self.banner)
        if page := data.get("pages", {}).get(str(self.cell)):
            self.html = page["html"]
            self.received.append(self.html)
        return data

    def post(self, **more):
        self.asked += 1
        self.socket.send(
            json.dumps({"id": self.asked, "page": self.page, "cell": self.cell, **more})
        )

    def send(self, **more):
        """Whether it was answered."""
        self.post(**more)
        give_up = time.monotonic() + 2 * PATIENCE
        while (data := self.receive()) is not None:
            assert time.monotonic() < give_up, "Only heartbeats are arriving."
            if data == {"id": self.asked}:
                return True
        return False

    def press(self, act, value="", *files):
        encoded = [b64encode(file).decode() for file in files]
        if not self.send(message={"act": act, "value": str(value)}, files=encoded):
            raise Closed(self.closed)
        return self

    def click(self, *labels):
        for label in labels:
            click(self, label)
        return self

    def choose(self, text):
        """Press the option with these words."""
        wanted = words(text)
        return self.press(*next(rest for label, *rest in buttons(self) if label[2:] == wanted))

    def until(self, text):
        """Wait for the server to send a page with these words, unasked."""
        for _ in range(12):
            if text in words(self):
                return self
            if self.receive() is None:
                raise Closed(self.closed)
        raise AssertionError(f"No {text!r} in {words(self)}")

    def __contains__(self, text):
        return text in words(self)

    def __repr__(self):
        return words(self)


def set_exam(teacher, quiz):
    """Gives the widget with the settings of a new exam, which is open."""
    listing = teacher.open("exams").press("quiz", quiz).click("Set this exam")
    return teacher.open(re.search(r'href="(exam-\w+).html"', listing.html)[1]).click("Open it now")
