"""Several players on one device."""

import pytest
from playwright.sync_api import expect

from p2p_fish.engine.model.decks import STANDARD_DECK
from tests.page.phone import SMALL, host, play_together, playing, seated

pytestmark = pytest.mark.slow

# After each change to the document, looks for every card in it: by its name, in words, and as a drawing.
# The player on show may have those that they hold or have held, and those that they have seen in the open.
# The curtain may have none. Before the deal there are only pictures, and the result opens every hand.
WATCH = """
  const { cardWords } = await import("/art/cards.js");
  const { standardSmall } = await import("/art/standard.js");
  const { h, append } = await import("/dom.js");
  const sheet = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const drawing = (card) =>
    append(sheet, h("g", {}, standardSmall(card.slice(0, -1), card.at(-1)))).innerHTML;
  const forms = arg.map((card) => [`"${card}"`, cardWords(card), drawing(card)]);
  const known = new Map();
  const learn = ({ player }, { zones, you }, news) => {
    const scenes = news.flatMap(({ scene }) => scene ?? []);
    const own = [zones, ...scenes.map((scene) => scene.zones)].flat()
      .filter((zone) => zone.owner === you || zone.seen_by === "all");
    const moved = scenes.flatMap(({ travel }) => travel).map(({ card }) => card);
    const before = known.get(player) ?? [];
    known.set(player, new Set([...before, ...moved, ...own.flatMap(({ cards }) => cards)]));
  };
  for (const sitting of sittings.values()) {
    learn(sitting, sitting.now, sitting.playback.queue);
    const receive = sitting.receive.bind(sitting);
    sitting.receive = (view, update) => (learn(sitting, view, update.news), receive(view, update));
  }
  window.seen = { hands: new Set(), faults: new Set() };
  new MutationObserver(() => {
    const [now, isCovered] = [sittings.get(app.player)?.now, document.querySelector(".curtain")];
    const isInPlay = now && !now.outcome && now.zones.some(({ name, count }) => name === "hand" && count);
    if (!isInPlay && !isCovered) return;
    const html = document.documentElement.outerHTML;
    const allowed = isCovered ? new Set() : known.get(app.player);
    const isThere = (n) => forms[n].some((form) => html.includes(form));
    for (const [n, card] of arg.entries())
      if (!allowed.has(card) && isThere(n)) seen.faults.add(`${isCovered ? "curtain" : now.you}: ${card}`);
    for (const { dataset } of document.querySelectorAll(".hand [data-cards]")) {
      const shown = forms[arg.indexOf(dataset.cards)];
      if (shown.every((form) => html.includes(form))) seen.hands.add(now.you);
    }
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
"""
# A look out of turn soon ends by itself, so this is one step.
LOOK_AND_HIDE = """const has = (selector) => Boolean(document.querySelector(selector));
  const tap = async (selector) => document.querySelector(selector).click();
  await tap(".way.waits");
  const looked = has(".hand");
  await tap("[aria-label='Hide my cards']");
  return [looked, has(".hand")];"""
# Makes the move that has been put together, and gives the curtain's buttons once the other may interrupt.
PUT_DOWN = """const sitting = sittings.get(app.player);
  const { moment } = sitting.now;
  document.querySelector(".confirming .move").click();
  await when(() => sitting.now.moment !== moment && sitting.mates[0].choosing.unasked);
  return [...document.querySelectorAll(".curtain .go")].map((each) => each.textContent);"""
# As when the server has started again, and one seat is back before the other.
ONE_IS_BACK = """const other = players().find(({ id }) => id !== app.player);
  other.returning = true;
  sittings.get(other.id).end();
  await redraw();
  return document.querySelectorAll(".card").length;"""


def add_player(phone, name):
    phone.page.get_by_label("What is your name?").fill(name)
    phone.tap("That's me")


def test_two_on_one_page_and_one_on_another_finish_go_fish_and_never_have_each_others_cards(phones, web, ben):
    tablet = phones(SMALL, reduced_motion="no-preference").arrive(web.invitation().url, "Ann")
    curtain = tablet.page.locator(".curtain")
    ben.scan(host(tablet, "go-fish", rules={"book": "2", "hand": "15"}))
    tablet.tap("Add someone on this device")
    add_player(tablet, "Cy")
    tablet.until(seated("Ann", "Ben", "Cy"))
    tablet.inside("await when(() => sittings.size === 2)")
    tablet.inside("for (const { id } of players()) await remember(arg, id)", tablet.settings)
    tablet.inside(WATCH, STANDARD_DECK.cards)
    tablet.tap("Start the game")
    tablet.until(playing)
    expect(curtain).to_be_visible()
    assert tablet.page.evaluate("[...seen.faults]") == []
    assert tablet.inside(ONE_IS_BACK) == 0

    tablet.page.emulate_media(reduced_motion="reduce")  # cards in flight are dear to draw
    tablet.page.reload()
    tablet.inside("await when(() => sittings.size === 2)")
    assert tablet.hand() == []
    tablet.inside("await when(() => [...sittings.values()].every(({ now }) => now.stage === 'playing'))")
    tablet.inside(WATCH, STANDARD_DECK.cards)
    assert tablet.inside(LOOK_AND_HIDE) == [True, False]
    tablet.page.locator(
        ".way.waits"
    ).first.tap()  # another look, after which the curtain comes down by itself
    other = {"Ann": "Cy", "Cy": "Ann"}[tablet.view["you"]]
    tablet.tap(f"I'm {other}: show my cards")
    play_together(tablet, ben)
    assert tablet.view["outcome"]["verified"]
    assert tablet.page.evaluate("[[...seen.hands].sort(), [...seen.faults]]") == [["Ann", "Cy"], []]
    tablet.tap("Play again")
    ben.tap("Play again")
    expect(curtain).to_be_visible()


def test_one_may_call_cheat_on_the_other_and_one_tap_takes_both_past_a_score_sheet(phones, web):
    tablet = phones().arrive(web.invitation().url, "Ann")
    along = [tablet.call("add_player", name="Cy")["id"]]
    tablet.inside("await remember(...arg)", [tablet.settings, *along])
    tablet.sit("solo", "cheat", along=along, bots=1, level="easy")
    while tablet.await_move() and not tablet.page.locator(".confirming").count():
        tablet.try_touch()
    other = {"Ann": "Cy", "Cy": "Ann"}[tablet.view["you"]]
    assert tablet.inside(PUT_DOWN) == [f"{other}: Cheat!"]

    tablet.leave()
    tablet.inside("(await import('/settings.js')).become(players()[0].id)")
    tablet.sit("solo", "golf", along=along, rules={"deals": "2"})
    while tablet.await_move() and not tablet.page.locator(".scores").count():
        knock = tablet.button("Knock")
        knock.tap() if knock.count() else tablet.touch()
    tablet.inside("await when(() => [...sittings.values()].every(({ now }) => now.offers.length))")
    tablet.tap("Next deal")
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
