"""The program in Windows' own Python."""

from tests.page.phone import Phone, chromium
from tests.systems.program import Program
from tests.systems.wine import windows_path


def test_the_quick_tier_passes(wine):
    done = wine.run(
        wine.python, "-m", "pytest", "-q", "-n", "3", "-m", "not slow", "-p", "no:cacheprovider", timeout=1800
    )
    print(done.stdout[-20_000:])
    assert done.returncode == 0


def test_a_windows_seat_crashes_resumes_and_finishes_a_game_with_a_linux_seat(wine, tmp_path):
    ann, ben = Program.under(wine, tmp_path / "Ann's home"), Program.here(tmp_path / "ben")
    title = f"Wine {tmp_path.name[-8:]}"
    table = ann.json(
        "host", "--name", "Ann", "--table", title, "--players", 2, "--rule", "end=all-books", "--detach"
    )
    ben("join", title, "--name", "Ben", "--auto", "normal", "--detach")
    try:
        ann(*ann.until(lambda now: now["moves"])["moves"][0])
        before = ann.until(lambda now: now["moves"])
        assert wine.run("taskkill", "/f", "/pid", table["pid"]).returncode == 0
        ben.until(lambda now: now["phase"] == "paused")

        ann("resume", "--detach")
        assert ann.until(lambda now: now["moves"])["hand"] == before["hand"]
        ann("autoplay")
        ends = [each.until(lambda now: now["phase"] == "over") for each in (ann, ben)]
        assert ends[0]["result"] == ends[1]["result"]
        assert ends[0]["result"]["verified"]
        ann("export", windows_path(tmp_path / "game.fish"))
        assert ben.json("verify", tmp_path / "game.fish") == ends[0]["result"]
        ann("leave")
    finally:
        ben("leave")


def test_the_page_is_served_from_windows(wine, tmp_path):
    fish = Program.under(wine, tmp_path)
    url = fish.json("web", "--detach")["url"]
    try:
        with chromium() as browser:
            phone = Phone(browser).arrive(url, "Ann").sit("solo", "go-fish")
            phone.play_to_the_end()
            assert (phone.view["outcome"]["verified"], phone.faults) == (True, [])
    finally:
        fish("web", "--stop")
