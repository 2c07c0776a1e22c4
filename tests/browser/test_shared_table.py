"""Three people and a bot, on phones."""

import re

from playwright.sync_api import expect

from .lab import PATIENCE
from .test_class import go, lesson, press, sees  # noqa: F401

MOVE = "[data-act=call], [data-act=draw]"


def play(phones, turns):
    """Call or stand pat, for some turns or until the deal is over."""
    for _ in range(300):
        if not turns or "You end this deal" in phones[0].page.inner_text("main"):
            return
        for phone in phones:
            if turns and phone.page.locator(MOVE).count():
                for part in (".bl-felt", ".bl-prompt", ".bl-moves"):
                    expect(phone.page.locator(part)).to_be_in_viewport(ratio=0.99)
                phone.page.locator(MOVE).click()
                phone.settle()
                turns -= 1
        phones[0].page.wait_for_timeout(50)
    raise AssertionError("The table is stuck.")


def own_cards(phone):
    cards = phone.page.locator(".bl-near [aria-label*=' of ']")
    expect(cards).to_have_count(4)
    return cards.evaluate_all("cards => cards.map((card) => card.ariaLabel)")


def test_a_deal_goes_on_through_a_dropped_connection_and_a_restart(lesson):  # noqa: F811
    ana, bo, cy = phones = [lesson.tab() for _ in range(3)]
    sockets = []
    bo.page.add_init_script(
        "window.WebSocket = class extends WebSocket {"
        "constructor(to) { super(to); window.wire = this } }"
    )
    bo.page.on("websocket", lambda socket: sockets.append(socket))
    ana.page.goto(lesson.server.address)
    go(ana, "Play with friends")
    ana.page.get_by_label("Your name").fill("Ana")
    press(ana, "Open a table")
    sees(ana, "Invite your friends")
    link = re.search(r"http\S+", ana.page.inner_text("main"))[0]
    for phone, name in ((bo, "Bo"), (cy, "Zoë <b>")):
        phone.page.goto(link)
        phone.page.get_by_label("Your name").fill(name)
        press(phone, "Sit down")
    sees(ana, "Bo, Zoë <b> and you")
    for act, choice in (("seats", "4"), ("bots", "caller"), ("speed", "fast")):
        ana.page.locator(f"[data-act=set_{act}]").select_option(choice)
        ana.settle()
    assert ana.violations() == []
    press(ana, "Deal")
    sees(bo, "Crow caller")
    hands = [own_cards(phone) for phone in phones]

    play(phones, turns=4)
    bo.page.evaluate("wire.close()")
    sees(bo, "Connecting again", "header")
    expect(bo.page.locator("#lost")).to_be_hidden(timeout=PATIENCE)
    play(phones, turns=4)
    assert len(sockets) == 2 and cy.violations() == []

    lesson.server.kill()
    for phone in phones:
        sees(phone, "Connecting again", "header")
    lesson.server.start()
    for phone in phones:
        expect(phone.page.locator("#lost")).to_be_hidden(timeout=PATIENCE)
    cy.page.reload()
    expect(cy.page.locator(".cell").first).to_have_attribute("data-live", "", timeout=PATIENCE)
    assert [own_cards(phone) for phone in phones] == hands
    play(phones, turns=99)
    for phone in phones:
        sees(phone, "Your deals (1)")
        assert not phone.overflows() and "did not work" not in phone.page.inner_text("main")
    press(cy, "Review deal 1")
    sees(cy, "in 7 decisions")
