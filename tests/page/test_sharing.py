"""Several players on one device."""

import pytest
from playwright.sync_api import expect

from tests.page.phone import SMALL, host, play_together

pytestmark = pytest.mark.slow

# After each change to the document, notes whose secret cards are in it, by name, in words or as a drawing.
WATCH = """
  const { cardWords } = await import("/art/cards.js");
  window.seen = { hands: new Set(), faults: [] };
  new MutationObserver(() => {
    // The end opens every hand, a moment before the page has caught up and shows the result.
    if ([...sittings.values()].some(({ now }) => now.outcome)) return;
    const curtain = document.querySelector(".curtain");
    const html = document.documentElement.outerHTML;
    if (curtain && document.querySelector(".card, [data-cards], #told p")) seen.faults.push("uncovered");
    for (const { player, now } of sittings.values()) {
      const hand = now.zones.find((zone) => zone.name === "hand" && zone.owner === now.you);
      const before = (seen[player] ??= new Set());
      // A card that a player has held, or has seen handed over, is no secret from them.
      for (const { travel } of sittings.get(player).playback.queue.flatMap((news) => news.scene ?? []))
        for (const { card } of travel) before.add(card);
      for (const { card } of sittings.get(player).playback.event?.scene?.travel ?? []) before.add(card);
      for (const card of hand?.cards ?? []) before.add(card);
      const inDocument = (card) => html.includes(`"${card}"`) || html.includes(cardWords(card));
      const shown = (hand?.cards ?? []).filter(inDocument);
      if (shown.length && player === app.player && !curtain) seen.hands.add(now.you);
      else seen.faults.push(...shown.filter((card) => curtain || !seen[app.player]?.has(card)));
    }
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
"""


def add_player(phone, name):
    phone.page.get_by_label("What is your name?").fill(name)
    phone.tap("That's me")


def test_two_on_one_page_and_one_on_another_finish_go_fish_and_never_have_each_others_cards(phones, web):
    tablet = phones(SMALL).arrive(web.invitation().url, "Ann")
    cy = phones().arrive(host(tablet, "go-fish", rules={"book": "2", "hand": "16"}), "Cy")
    tablet.tap("Add someone on this device")
    add_player(tablet, "Ben")
    tablet.until(lambda view: len(view["seats"]) == 3)
    tablet.inside("for (const { id } of app.state.players) await remember(arg, id)", tablet.settings)
    tablet.tap("Start the game")
    expect(tablet.page.locator(".curtain")).to_be_visible()
    tablet.page.reload()
    expect(tablet.page.locator(".curtain")).to_be_visible()
    assert tablet.hand() == []
    tablet.inside(WATCH)

    tablet.page.locator(".way.waits").first.tap()  # a look out of turn, after which the curtain comes down
    expect(tablet.page.locator(".hand")).to_be_visible()
    other = {"Ann": "Ben", "Ben": "Ann"}[tablet.view["you"]]
    tablet.tap(f"I'm {other}: show my cards")
    play_together(tablet, cy)
    assert tablet.view["outcome"]["verified"]
    assert tablet.page.evaluate("[[...seen.hands].sort(), seen.faults]") == [["Ann", "Ben"], []]
    tablet.tap("Play again")
    cy.tap("Play again")
    expect(tablet.page.locator(".curtain")).to_be_visible()


def test_a_game_with_no_secret_hand_has_no_curtain(phones, web):
    tablet = phones().arrive(web.invitation().url, "Ann")
    tablet.tap("Play the computer")
    tablet.pick_game("War")
    tablet.page.get_by_text("House rules").tap()
    tablet.page.get_by_role("spinbutton").fill("2")
    tablet.tap("Add a player")
    add_player(tablet, "Ben")
    expect(tablet.button("Ben")).to_have_attribute("aria-pressed", "true")
    tablet.tap("Play")
    movers = set()
    while tablet.await_move():
        assert not tablet.page.locator(".curtain").count()
        movers.add(tablet.view["you"])
        tablet.touch()
    assert movers == {seat["name"] for seat in tablet.view["seats"]} == {"Ann", "Ben"}


def test_a_player_is_added_or_changed_in_one_tap_and_is_new_once_with_settings_of_their_own(phones, web):
    tablet = phones().arrive(web.invitation().url, "Ann")
    tablet.tap("Add a player")
    add_player(tablet, "Ben")
    tablet.sees("Hello, Ben")
    tablet.sit("solo", "war").sees("New to War?")
    tablet.leave()
    tablet.tap("Change to Ann")
    tablet.page.evaluate("""() => {
      for (const key of Object.keys(localStorage)) if (key !== "p2p-fish-key") localStorage.removeItem(key);
    }""")
    tablet.page.reload()
    tablet.tap("Settings")
    expect(tablet.button("Fast")).to_have_attribute("aria-pressed", "true")
    tablet.tap("Close")
    tablet.sit("solo", "war").await_move()
    expect(tablet.button("Show me how")).to_have_count(0)


def test_the_settings_that_the_last_release_kept_in_the_browser_go_to_its_player(phones, web):
    phone = phones()
    phone.page.goto(web.invitation().url)
    phone.page.evaluate("""localStorage["p2p-fish"] = '{"pace": "slow"}'""")
    add_player(phone, "Ann")
    phone.tap("Settings")
    expect(phone.button("Slow")).to_have_attribute("aria-pressed", "true")


def test_a_name_has_its_own_creature_at_any_table(ann):
    script = """const { avatar, creatureNames } = await import("/art/creatures.js");
      const drawing = (name, others = []) =>
        document.querySelector(avatar(name, others).children[0].props.href).children[1].outerHTML;
      const crowd = creatureNames().map((name) => ({ name }));
      const creatures = creatureNames().map((name) => drawing(name));
      return [creatures, drawing("Tortuga"), drawing("Ann"), drawing("Ann", crowd)];"""
    creatures, in_spanish, alone, in_a_crowd = ann.inside(script)
    assert len(set(creatures)) == len(creatures)
    assert in_spanish == creatures[5]
    assert alone == in_a_crowd
