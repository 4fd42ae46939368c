"""A finished game as a referee reads it: the replay's events, with each move and what was on offer."""

from collections import deque

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
DECK = [rank + suit for rank in RANKS for suit in "CDHS"]


class Story:
    def __init__(self, entries, names, first, rules):
        self.names, self.first, self.rules = list(names), first, rules
        self._entries = deque(entry for entry in entries if entry["event"] != "turn")

    def around(self, name):
        at = self.names.index(name)
        return self.names[at:] + self.names[:at]

    def left_of(self, name):
        return self.around(name)[1]

    def is_next(self, kind):
        return self._entries[0]["event"] == kind

    def event(self, kind, player=None, **fields):
        entry = self._entries.popleft()
        wanted = {"event": kind, **({"player": player} if player else {}), **fields}
        assert {key: entry.get(key) for key in wanted} == wanted, entry
        return entry

    def cards(self, kind, player=None, **fields):
        return self.event(kind, player, **fields).get("cards", [])

    def move(self, player, legal=None):
        """Return the words of this player's move. If `legal` is given, exactly those were on offer."""
        entry = self.event("move", player)
        if legal is not None:
            assert set(entry["offered"]) == set(legal), entry
            assert " ".join(entry["words"]) in legal
        return entry["words"]

    def skip(self, *kinds):
        while self._entries[0]["event"] in kinds:
            self._entries.popleft()

    def scores(self, points):
        for name in self.names:
            self.event("score", name, what=str(points[name]))

    def everyone_says(self, word, starter):
        for name in self.around(starter):
            self.move(name, [word])

    def ends(self, totals, best):
        """Return the scores and the winners, once the story is seen to be over."""
        self.event("end")
        assert not self._entries
        return totals, [name for name in self.names if totals[name] == best(totals.values())]
