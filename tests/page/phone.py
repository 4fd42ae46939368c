"""A phone in a real Chromium, used as a player uses it: by what is on the screen."""

import contextlib
import json
import random
import re
import shutil
import time
import uuid

from playwright.sync_api import Error, expect, sync_playwright

from p2p_fish.plugins.catalog import GAMES

PHONE, SMALL, SIDEWAYS, TABLET, TV = (390, 750), (320, 568), (568, 320), (820, 1100), (1280, 720)
PATIENCE = 90
# In place of Playwright's list: features that use the network, and a toolbar and a spare process that are
# costly to start.
UNWANTED = (
    "MediaRouter,DialMediaRouteProvider,GlobalMediaControls,OptimizationHints,Translate,HttpsUpgrades,"
    "NetworkTimeServiceQuerying,LensOverlay,PaintHolding,PreloadTopChromeWebUI,InitialWebUI,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess"
)
SWITCHES = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    f"--disable-features={UNWANTED}",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
NAMES = ("chromium", "chromium-browser", "google-chrome")

SETTINGS = {"pace": "fast", "sound": False, "offered": list(GAMES)}
USUAL = {"voice": True, "celebrate": True, "handsOn": False, "order": "", "setups": {}}
NEXT = '[data-pick="next"]'
# Gives a test's script the page's own modules, and `when`, which waits for a true answer.
INSIDE = """async (arg) => {
  const [{ app, me, players, redraw, sittings, closeSheet, toast, sleep }, { call, link }, { remember }] =
    await Promise.all(["/app.js", "/link/connection.js", "/settings.js"].map((file) => import(file)));
  const when = async (ask) => {
    for (const end = performance.now() + %d; performance.now() < end; await sleep(20)) {
      const answer = await ask();
      if (answer) return answer;
    }
    throw new Error(`never true: ${ask}, with ${document.body.innerText}`);
  };
  %s
}"""
# Where a finger reaches one of the things to pick, or "over" at the result. Others' play is skipped.
TARGET = """([next, turn, willTap]) => {
  if (document.querySelector(".verdict")) return "over";
  document.querySelector(".telling .skip")?.click();
  const within = ["dialog[open]", ".confirming", "body"].map((each) => document.querySelector(each));
  const found = within.find(Boolean).querySelectorAll(next);
  if (!found.length) return null;
  // The table may change before the tap lands, which must then do nothing else.
  const guard = (done) => addEventListener("click", (event) => {
    const landed = event.target.closest("[data-pick]") !== null;
    if (!landed) event.preventDefault(), event.stopPropagation();
    setTimeout(done, 0, landed);
  }, { once: true, capture: true });
  const element = found[turn % found.length];
  element.scrollIntoView({ block: "nearest" });
  const box = element.getBoundingClientRect();
  for (const down of [0.5, 0.25, 0.12]) for (const across of [0.5, 0.3, 0.18]) {
    const [x, y] = [box.x + box.width * across, box.y + box.height * down];
    if (!element.contains(document.elementFromPoint(x, y))) continue;
    if (willTap) window.tapped = new Promise(guard);
    return [x, y];
  }
  if (document.getAnimations().some(({ effect }) => effect.getTiming().iterations === 1)) return null;
  throw new Error(`no finger can reach ${element.getAttribute("aria-label") ?? element.textContent}`);
}"""

# Stands in for the device's voices, and notes all that is heard, or seen only for a moment.
SENSES = """
window.forgetHeard = () => (window.heard = { spoken: [], notes: 0, buzzes: 0, flown: [], passing: [] });
forgetHeard();
window.AudioContext = class extends AudioContext { constructor() { super(); window.speaker = this; } };
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [
    { name: "far", lang: "en-US", localService: false, default: true },
    { name: "Bad News", lang: "en-US", localService: true, default: true },
    { name: "cerca", lang: "es_ES", localService: true, default: true },
    { name: "near", lang: "en_GB", localService: true },
  ],
  speak(words) { if (words.text) heard.spoken.push([words.voice.name, words.text]); words.onend?.(); },
  cancel() {},
} });
navigator.vibrate = () => heard.buzzes++;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) { heard.notes++; start.apply(this, when); };
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) for (const node of addedNodes) {
    if (target.id === "air") heard.flown.push(node.className);
    if (target.id === "told" || node.className === "chat") heard.passing.push(node.textContent);
    for (const bubble of node.querySelectorAll?.(".chat") ?? []) heard.passing.push(bubble.textContent);
  }
}).observe(document, { childList: true, subtree: true });
"""
# Whether all of an element is on the screen, with nothing over it.
IN_SIGHT = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const isOnTop = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
  return isOnTop(top + 3) && isOnTop(bottom - 3) && left >= 0 && right <= innerWidth;
}"""

expect.set_options(timeout=PATIENCE * 1000)


class NoBrowser(Exception):
    pass


@contextlib.contextmanager
def chromium():
    """Yield the Chromium on the PATH, or else an installed Chrome or Edge."""
    ways = [{"executable_path": path} for path in map(shutil.which, NAMES) if path]
    ways += [{"channel": "chrome"}, {"channel": "msedge"}]
    with sync_playwright() as playwright:
        for way in ways:
            try:
                browser = playwright.chromium.launch(args=SWITCHES, **way)
            except Error:
                continue
            with contextlib.closing(browser):
                yield browser
            return
    raise NoBrowser("the page's tests need Chromium, Chrome or Edge, and none would start")


class Phone:
    def __init__(self, browser, size=PHONE, *, settings=None, **options):
        usual = {"reduced_motion": "reduce", "has_touch": True}
        self.context = browser.new_context(viewport=viewport(size), **usual | options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.settings = SETTINGS | (settings or {})
        self.context.add_init_script(SENSES)
        self.faults = []
        self._random = random.Random(0)
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note_fault)
        return page

    def _note_fault(self, line):
        if line.type == "error" and not re.match("WebSocket connection|Failed to load resource", line.text):
            self.faults.append(line.text)

    def start_afresh(self, size=PHONE, **settings):
        """Go back to the first screen. Loading the page again would cost as much as many a test."""
        self.faults.clear()
        self.page, *others = self.context.pages
        for page in others:
            page.close()
        self.resize(size)
        self.page.emulate_media(reduced_motion="reduce", color_scheme="light")
        self.remember(**USUAL | SETTINGS | settings)
        self.leave()
        self.inside("""for (const sitting of sittings.values()) sitting.playback.stop();
          sittings.clear();
          location.hash = "";
          closeSheet();
          toast("");
          await when(() => document.querySelector(".ways"));
          await new Promise(requestAnimationFrame);
          forgetHeard();""")

    def remember(self, **settings):
        self.inside("await when(me); await remember(arg)", settings)

    def leave(self):
        """Give up every seat. One that the server kept would bar its player's name from other tests."""
        leave = """const seated = () => players().filter((each) => each.seated || each.returning);
          let hasLeft = false;
          const leaving = seated().map(({ id }) => call("do", { player: id, words: ["leave"], moment: "" }));
          Promise.allSettled(leaving).then(() => (hasLeft = true));
          await when(() => hasLeft || !link.inTouch);"""
        if self.page.url.startswith("http"):
            with contextlib.suppress(Error):
                self.inside(leave)

    def close(self):
        self.leave()
        self.context.close()

    def inside(self, script, arg=None):
        return self.page.evaluate(INSIDE % (PATIENCE * 1000, script), arg)

    def call(self, name, /, **args):
        return self.inside("return call(arg[0], { player: (await when(me)).id, ...arg[1] })", [name, args])

    @property
    def me(self):
        return self.inside("return when(me)")

    @property
    def view(self):
        return json.loads(self.inside("return JSON.stringify(sittings.get(app.player)?.now ?? null)"))

    def until(self, holds):
        """Return the view, once there is one that `holds`."""
        script = """const now = () => JSON.stringify(sittings.get(app.player)?.now ?? null);
          await when(() => now() !== arg);
          return now();"""
        deadline, text = time.monotonic() + PATIENCE, "null"
        while not ((view := json.loads(text)) and holds(view)):
            assert time.monotonic() < deadline, view
            text = self.inside(script, text)
        return view

    def stage(self, view, **changes):
        """Show a made-up view. The server's are shut out, and what the page sends goes only to `sent`."""
        script = """const { Sitting } = await import("/seat/sitting.js");
          const update = { player: app.player, news: [], fresh: false, reset: false };
          const sitting = sittings.get(app.player) ?? new Sitting(arg, update);
          window.sent = [];
          sitting.send = async (words) => { sent.push(words); return {}; };
          sitting.receive = sitting.end = () => {};
          sittings.set(app.player, sitting);
          Sitting.prototype.receive.call(sitting, arg, update);
          redraw();"""
        self.inside(script, view | {"moment": uuid.uuid4().hex} | changes)

    def spy(self):
        """From now on, note in `sent` the words of each move and action."""
        self.inside("""const sitting = await when(() => sittings.get(app.player));
          window.sent = [];
          sitting.send = (words, choice) => {
            sent.push(words);
            return Object.getPrototypeOf(sitting).send.call(sitting, words, choice);
          };""")

    @property
    def sent(self):
        return self.page.evaluate("sent")

    def resize(self, size):
        """Return once the page has been redrawn for it."""
        if self.page.viewport_size != viewport(size):
            self.page.set_viewport_size(viewport(size))
            self.page.wait_for_function("(size) => `${[innerWidth, innerHeight]}` === `${size}`", arg=size)
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            link = self.page.get_by_role("link", name=name, exact=True)
            self.button(name).or_(link).last.tap()

    def sees(self, text):
        expect(self.page.locator("#app, dialog").get_by_text(text).first).to_be_visible()

    def open_the_talk(self):
        """Its buttons move as the story grows, so wait until all has been shown."""
        self.inside("await when(() => [...sittings.values()].every(({ playback }) => !playback.behind))")
        self.tap("Talk and story")
        self.inside("await new Promise(requestAnimationFrame)")

    def has_seen(self, text):
        """Wait for words that don't stay: a chat bubble, or what a screen reader is told."""
        self.inside("await when(() => heard.passing.some((each) => each.startsWith(arg)))", text)

    def in_sight(self, elements):
        return elements.evaluate_all(f"(all) => all.map({IN_SIGHT})")

    def wake_the_speaker(self):
        """A browser is silent until some time after a tap."""
        self.tap("Settings", "Close")
        self.inside("await when(() => speaker.state === 'running')")

    @property
    def spoken(self):
        return [text for _, text in self.page.evaluate("heard.spoken")]

    def arrive(self, url, name):
        self.page.goto(url)
        self.page.get_by_label("What is your name?").fill(name)
        self.tap("That's me")
        self.remember(**self.settings)
        self.inside("await when(() => !document.querySelector('.welcome'))")
        return self

    def scan(self, url):
        """Follow a table's QR code, in the page that is open."""
        self.page.goto(url)
        self.until(bool)
        return self

    def pick_game(self, title):
        self.page.locator(".tile").filter(has=self.page.get_by_text(title, exact=True)).tap()

    def sit(self, kind, game, **plan):
        """Take a seat without the forms, for tests that are about something else."""
        self.call("sit", kind=kind, game=game, **plan)
        return self

    def await_move(self, will_tap=False):
        """Wait until there is something to pick, and return where it is; or None if the game is over."""
        arg = [NEXT, self._random.randrange(1000), will_tap]
        point = self.inside(f"return when(() => ({TARGET})(arg))", arg)
        return None if point == "over" else point

    def await_a_turn(self):
        """A game may end before this player's first turn. Another is then played."""
        while not self.await_move():
            self.play_again()
        return self

    def play_again(self):
        self.tap("Play again")
        expect(self.page.locator(".verdict")).to_have_count(0)

    def touch(self):
        """Tap something that the page offers next. Return False if the game is over instead."""
        deadline = time.monotonic() + PATIENCE
        while (point := self.await_move(will_tap=True)) and not self._tap_at(point):
            assert time.monotonic() < deadline
        return bool(point)

    def try_touch(self):
        """Do as `touch` does, without waiting. Return False once the game is over."""
        point = self.page.evaluate(TARGET, [NEXT, self._random.randrange(1000), True])
        if point and point != "over":
            self._tap_at(point)
        return point != "over"

    def _tap_at(self, point):
        self.page.touchscreen.tap(*point)
        return self.page.evaluate("window.tapped")

    def move(self):
        """Tap until a move has been sent."""
        assert self.touch()
        while self.page.locator('[data-pick="chosen"]').count() and self.page.locator(NEXT).count():
            self.touch()

    def hand(self):
        cards = self.page.locator(".hand [data-cards]")
        return sorted(cards.evaluate_all("all => all.map((each) => each.dataset.cards)"))

    def play_to_the_end(self):
        deadline = time.monotonic() + 5 * PATIENCE
        while self.touch():
            assert time.monotonic() < deadline


def host(phone, game="war", **plan):
    """Open a table, and return what its QR code holds."""
    phone.sit("host", game, **{"title": f"Table {uuid.uuid4().hex[:8]}"} | plan)
    expect(phone.page.locator(".qr")).to_be_visible()
    return phone.me["invitation"]["url"]


def seated(*names):
    """For `until`: are these at the table, for the round that is to come?"""
    return lambda view: view["room"] and set(names) <= {seat["name"] for seat in view["room"]["seats"]}


def playing(view):
    return view["stage"] == "playing"


def own_hand(view):
    zones = view["zones"]
    return sorted(
        next(each["cards"] for each in zones if (each["name"], each["owner"]) == ("hand", view["you"]))
    )


def rules_of(view):
    return {rule["key"]: rule["value"] for rule in view["terms"]["rules"]}


def winners(view):
    return [row["seat"]["name"] for row in view["outcome"]["rows"] if row["won"]]


def play_together(*phones):
    """Play until all show a result at once, since one of them may still show that of the last round."""
    deadline = time.monotonic() + 5 * PATIENCE
    while sum(phone.try_touch() for phone in phones):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def viewport(size):
    return {"width": size[0], "height": size[1]}
