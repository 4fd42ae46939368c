"""Each player has a language of their own."""

import pytest
from playwright.sync_api import expect

from tests.page.phone import SMALL, host, play_together, seated

pytestmark = pytest.mark.slow

# The pseudo-language puts each message in ⟦brackets⟧. Finds other words, and text that is cut off.
FAULTS = """(names) => {
  const faults = [];
  const english = (text) => {
    while (/⟦[^⟦⟧]*⟧/.test(text)) text = text.replace(/⟦[^⟦⟧]*⟧/g, "");
    return (text.match(/[A-Za-z]{2,}/g) ?? []).filter((word) => !names.includes(word));
  };
  for (const element of document.querySelectorAll("#app *, dialog *")) {
    const own = [...element.childNodes].map((node) => node.data ?? "").join(" ");
    const labels = ["aria-label", "title", "alt"].map((name) => element.getAttribute(name) ?? "");
    faults.push(...[own, ...labels].flatMap(english));
    if (!own.includes("⟦") || !element.offsetWidth || element.closest(".unseen")) continue;
    const { left, right } = element.getBoundingClientRect();
    const spills = element.clientWidth && element.scrollWidth > element.clientWidth + 1;
    if (spills || left < -1 || right > innerWidth + 1) faults.push(`cut off: ${own}`);
  }
  return document.documentElement.scrollWidth > innerWidth ? [...faults, "too wide"] : faults;
}"""
NAMES = ["Ann", "Ben", "Minnow", "Guppy", "Trout", "fish", "AM", "PM", "Key"]
MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
FILE_GAME = "Goofspiel Bid in secret for each prize"  # it has no catalog


def test_in_a_longer_language_nothing_is_left_in_english_or_cut_off_on_the_smallest_phone(phones, web):
    ann, found = phones(SMALL, locale="en-XA"), {}

    def check(screen, shown):
        expect(ann.page.locator(shown).first).to_be_visible()
        runner = [word for seat in (ann.view or {}).get("seats", []) for word in seat["name"].split()]
        if faults := ann.page.evaluate(FAULTS, [*NAMES, *MONTHS.split(), *FILE_GAME.split(), *runner]):
            found[screen] = sorted(set(faults))

    def tap(selector):
        ann.page.locator(selector).first.tap()

    def close():
        tap("dialog .heading button")

    ann.page.goto(web.invitation().url)
    check("name", ".naming")
    ann.page.get_by_role("textbox").fill("Ann")
    tap("form .go")
    check("first screen", ".ways")
    ann.remember(pace="fast")
    tap("header button")
    check("settings", ".toggle")
    close()
    tap(".way.host")
    check("games", ".tile")
    tap(".tile")
    expect(ann.page.locator(".preset").first).to_be_visible()
    for summary in ann.page.locator("summary").all():
        summary.tap()
    check("set-up", ".preset")
    tap("header button:last-child")
    check("lesson", ".teaching")
    close()
    tap(".foot button")
    check("waiting room", ".qr")
    for game, rules in (("go-ticking", {}), ("spades", {}), ("gin-rummy", {}), ("war", {"battles": "2"})):
        ann.leave()
        ann.sit("solo", game, rules=rules, bots=3 if game == "spades" else 1).touch()
        check(game, ".table")
        tap(".bar button")
        check(f"the menu in {game}", ".toggle")
        close()
    ann.play_to_the_end()
    check("result", ".verdict")
    tap("header button:last-child")
    check("story", ".log")
    close()
    ann.page.evaluate("location.hash = '/history'")
    check("history", ".record")
    assert found == {}


def test_four_languages_share_a_table_from_the_browser_or_by_choice(phones, ann):
    url = host(ann, rules={"battles": "1"})
    others = [phones(locale=locale) for locale in ("es-MX", "zh-CN", "en-GB")]
    for phone, name in zip(others, ("Ben", "Cy", "Dee"), strict=True):
        phone.page.goto(url)
        if name == "Dee":
            phone.tap("Language", "Deutsch")
        phone.page.get_by_role("textbox").fill(name)
        phone.page.locator("form .go").tap()
        phone.remember(**phone.settings)
    ann.until(seated("Ben", "Cy", "Dee"))
    ann.tap("Start the game")
    everyone = [ann, *others]
    play_together(*everyone)
    assert [phone.page.locator("html").get_attribute("lang") for phone in everyone] == [
        "en",
        "es",
        "zh",
        "de",
    ]
    for shown in (".verdict", ".result .note", ".record"):
        assert len({phone.page.locator(shown).first.inner_text() for phone in everyone}) == 4
    assert {voice for voice, _ in others[0].page.evaluate("heard.spoken")} == {"cerca"}
