"""Plays one game in Firefox or WebKit, by what is on the screen, and prints what it saw as JSON.

    python -m tests.systems.visitor firefox|webkit URL PICTURE.png

It is a program of its own, so that it can run in the phone's network namespace.
"""

import contextlib
import itertools
import json
import shutil
import sys
from pathlib import Path

from tests.node.players import eventually
from tests.page.phone import NEXT, PHONE, TARGET

FIND = """const shown = [...document.querySelectorAll("button, a")].filter((each) => each.offsetWidth);
  const parts = (each) => [each, ...each.querySelectorAll("*")];
  const says = (each) => parts(each).some((part) => part.textContent === arguments[0]);
  const found = shown.filter(says).pop();
  found?.scrollIntoView({ block: "center" });
  const box = found?.getBoundingClientRect();
  return box ? [box.x + box.width / 2, box.y + box.height / 2] : null;"""
# Here cards fly, as they do for a player, and no finger can reach one until it has landed.
REACH = f"try {{ return ({TARGET})(arguments[0]); }} catch {{ return null; }}"
NOTE_FAULTS = """window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));"""
SEEN = """return {
  width: innerWidth, overflow: document.documentElement.scrollWidth - innerWidth, faults,
  secure: isSecureContext, browser: navigator.userAgent, text: document.body.innerText };"""


class Firefox:
    def __init__(self):
        from marionette_driver.marionette import Marionette

        # Marionette deletes whatever is at its log's path, so that must never be the null device.
        prefs, log = {"network.proxy.type": 0}, Path.home() / "gecko.log"
        program, options = shutil.which("firefox-esr"), ["-remote-allow-system-access"]
        self.driver = Marionette(
            bin=program, app_args=options, headless=True, prefs=prefs, gecko_log=str(log)
        )
        self.driver.start_session()
        with self.driver.using_context("chrome"):  # its toolbar keeps the window wider than a phone
            self.driver.execute_script('document.documentElement.style.minWidth = "0"')
        self.driver.set_window_rect(width=PHONE[0], height=PHONE[1] + 85)
        self.open = self.driver.navigate

    def run(self, script, *args):
        return self.driver.execute_script(script, args, sandbox=None)

    def tap_at(self, x, y):
        self.driver.actions.sequence("pointer", "finger", {"pointerType": "touch"}).pointer_move(
            int(x), int(y)
        ).pointer_down().pointer_up().perform()

    def picture(self):
        return self.driver.screenshot(format="binary", full=False)

    def close(self):
        self.driver.cleanup()


class WebKit:
    def __init__(self):
        from selenium import webdriver

        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
        options.add_argument("--automation")
        self.driver = webdriver.WebKitGTK(
            options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
        )
        self.driver.set_window_size(*PHONE)
        self.open, self.run, self.close = self.driver.get, self.driver.execute_script, self.driver.quit
        self.picture = self.driver.get_screenshot_as_png

    def tap_at(self, x, y):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()


def play(browser, url, picture):
    def on_screen():
        return browser.run("return document.body.innerText")

    def tap(*labels):
        for label in labels:
            browser.tap_at(*eventually(lambda label=label: browser.run(FIND, label), on_screen))

    browser.open(url)
    browser.run(NOTE_FAULTS)
    eventually(lambda: browser.run(FIND, "That's me"), on_screen)
    browser.driver.find_element("css selector", "input").send_keys("Ann")
    tap("That's me", "Play the computer", "Go Fish", "Play")
    for turn in itertools.count():
        point = eventually(lambda turn=turn: browser.run(REACH, [NEXT, turn]), on_screen)
        if point == "over":
            break
        if turn == 4:
            Path(picture).write_bytes(browser.picture())
        browser.tap_at(*point)
    return browser.run(SEEN)


if __name__ == "__main__":
    with contextlib.closing({"firefox": Firefox, "webkit": WebKit}[sys.argv[1]]()) as opened:
        print(json.dumps(play(opened, *sys.argv[2:])))
