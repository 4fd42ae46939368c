"""Every limit of the web server. docs/browsers.md states them, and a test keeps the two alike."""

from p2p_fish.client.network import Rate

# Counts
REMEMBERED = 1000  # browsers, and players too
SEATS = 48  # running at once, watchers included
PLAYERS = 8  # in one browser
DECKS = 20  # of one player
CONNECTIONS = 400
PAGES = 250  # open and let in, which leaves connections for those who are turned away
TABS = 8  # of one browser
OPEN_CALLS = 32  # of one page
WRONG_CODES = 100  # from everyone together; then the code changes
NEWS = 200  # kept for a page that catches up

# Sizes, in bytes
CALL = 400_000
SETTINGS = 16_000
HEADER = 65_000  # other programs at this address may have left cookies

# Rates
REQUESTS = Rate(60, 300)  # frames from one page
FILES = Rate(600, 6000)  # to one address
FIRST_VISITS = Rate(0.5, 60)  # from everyone together: sending the files takes time from the games
LATECOMERS = Rate(0.25, 3)  # seated in a class: each checks the whole round so far
ARRIVALS = Rate(0.5, 50)  # new browsers from one address
GUESSES = Rate(1 / 30, 5)  # codes from one address
COSTLY = Rate(0.5, 20)  # new players, seats taken, replays and records, for one browser

# Times, in seconds
HEARTBEAT = 4.0
SILENCE = 20.0  # after which a page is gone, and its people are away
SCENES = 3.0  # for which news is live, and keeps its scene
UNATTENDED = 3600.0  # after which a seat is put away until its browser is back
FORGOTTEN = 30 * 86400.0  # after which even one who has played may be forgotten, to make room
UNWANTED = 900.0  # after which a server that a lobby started, and that nobody uses, stops
