"""Play real games on three phones, and save a picture: python scripts/phone_screenshot.py [FILE]."""

import io
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from tests.page.phone import Phone, chromium  # noqa: E402
from tests.web.serving import serve  # noqa: E402

SIZE = (390, 750)
WIDTH, RIM, GAP = 312, 8, 20  # of each phone in the picture


def asking(phone: Phone) -> None:
    phone.sit("solo", "go-fish", bots=2, rules={"hand": "6"})
    phone.await_move()
    phone.tap("Menu", "Step", "Close")
    phone.move()
    phone.button("Next").wait_for()


def following_suit(phone: Phone) -> None:
    phone.sit("solo", "hearts", bots=3, level="easy")
    while phone.await_move() and phone.page.locator(".trick:not(.past) .by").count() < 2:
        phone.touch()


def remembering(phone: Phone) -> None:
    phone.sit("solo", "memory", bots=1, level="easy", cards="animals", rules={"cards": "12"})
    for _ in range(5):
        phone.move()
    phone.await_move()


SCENES: dict[str, Callable[[Phone], None]] = {"Ann": asking, "Ben": following_suit, "Cy": remembering}


def framed(shots: list[bytes]) -> Image.Image:
    size = (WIDTH, WIDTH * SIZE[1] // SIZE[0])
    step = WIDTH + 2 * RIM + GAP
    sheet = Image.new("RGB", (step * len(shots) + GAP, size[1] + 2 * (RIM + GAP)), "#f4ecda")
    corners = Image.new("L", size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), 16, 255)
    for number, shot in enumerate(shots):
        left = GAP + number * step
        case = (left, GAP, left + step - GAP - 1, sheet.height - GAP - 1)
        ImageDraw.Draw(sheet).rounded_rectangle(case, 16 + RIM, "#101826")
        screen = Image.open(io.BytesIO(shot)).resize(size, Image.Resampling.LANCZOS)
        sheet.paste(screen, (left + RIM, GAP + RIM), corners)
    return sheet


def main(path: Path) -> None:
    shots = []
    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as web, chromium() as browser:
        for name, stage in SCENES.items():
            phone = Phone(browser, SIZE, device_scale_factor=2).arrive(web.invitation().url, name)
            stage(phone)
            shots.append(phone.page.screenshot())
            phone.close()
    framed(shots).quantize(256, kmeans=2).save(path, optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "phones.png")
