"""The class server as a service of a real JupyterHub, with the configuration in the docs."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from .lab import PATIENCE

GUIDE = (Path(__file__).parents[2] / "docs/class.md").read_text("utf-8")


def free_port():
    with closing(socket.create_server(("127.0.0.1", 0))) as spare:
        return spare.getsockname()[1]


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    if not shutil.which("configurable-http-proxy"):
        reason = "JupyterHub needs its proxy: npm install -g configurable-http-proxy"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    folder, front = tmp_path_factory.mktemp("hub"), f"http://127.0.0.1:{free_port()}"
    config = re.search(r"(?s)```python\n(.*?)```", GUIDE)[1].replace("8400", str(free_port()))
    config = config.replace("/srv/badugi", (folder / "classes").as_posix())
    config = config.replace('["teacher"]', '["teacher", "colleague"]')
    config += f"""
c.JupyterHub.bind_url = "{front}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{free_port()}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{free_port()}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
"""
    (folder / "jupyterhub_config.py").write_text(config, "utf-8")
    with (folder / "log").open("w") as log:
        hub = subprocess.Popen(
            [sys.executable, "-m", "jupyterhub"], cwd=folder, stdout=log, stderr=log
        )
    try:
        for _ in range(600):
            with suppress(requests.ConnectionError):
                if (
                    requests.get(f"{front}/services/badugi/", allow_redirects=False)
                    .headers.get("Location", "")
                    .count("oauth2")
                ):
                    break
            assert hub.poll() is None, (folder / "log").read_text()
            time.sleep(0.1)
        yield f"{front}/services/badugi/"
    finally:
        hub.terminate()
        hub.wait(90)


@pytest.mark.thorough
def test_the_hub_says_who_learns_and_who_teaches(_browser, service):
    def signed_in(name):
        page = _browser.new_context().new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(service)
        page.get_by_label("Username").fill(name)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url(service)
        return page

    teacher, ana, colleague = map(signed_in, ["teacher", "ana", "colleague"])
    teacher.get_by_role("link", name="Your classes").click()
    teacher.get_by_label("New class").fill("Year 10")
    teacher.get_by_role("button", name="Make the class").click()
    teacher.get_by_role("link", name="Year 10").click()
    expect(teacher.locator("main")).to_contain_text(f"{service}in/")
    code, theirs = (
        re.search(r"type the code\s+(\w+ \w+)", teacher.inner_text("main"))[1],
        teacher.url,
    )

    ana.get_by_label("Class code").fill(code)
    ana.get_by_role("button", name="Next").click()
    expect(ana.locator("main")).to_contain_text("You will join as ana.")
    ana.get_by_role("button", name="Join").click()
    teacher.get_by_role("link", name="Live quiz").click()
    teacher.get_by_role("button", name="Start the live quiz").click()
    ana.locator("[data-act=vote]").first.click()
    expect(teacher.locator("main")).to_contain_text("1 of 1 answered")

    home = ana.url
    assert ana.goto(theirs).status == 403 and colleague.goto(theirs).status == 404
    assert ana.goto(f"{service}teach/?token=").status == 403
    assert "You will join as colleague" in colleague.goto(home).text().replace("<b>", "")
    assert "/hub/login" in requests.get(home).url
    again = signed_in("ana")  # On another device, with no key.
    again.get_by_role("link", name="Carry on as ana").click()
    expect(again.locator("[data-act=vote]").first).to_have_attribute("aria-pressed", "true")
    again.goto(service.replace("services/badugi/", "hub/logout"))
    again.goto(home)
    assert "/hub/login" in again.url

    # Her sign-in ends while a tab is open, and then the tab loses its connection.
    ana.add_init_script(
        "window.WebSocket = class extends WebSocket {"
        " constructor(address) { super(address); window.lastSocket = this; } }"
    )
    ana.goto(home)
    expect(ana.locator("[data-act=vote]").first).to_have_attribute("aria-pressed", "true")
    ana.context.clear_cookies()
    ana.evaluate("lastSocket.close()")
    ana.get_by_role("link", name="Sign in again").click()
    ana.wait_for_url("**/hub/login*")
    for page in (teacher, ana, colleague, again):
        page.context.close()
