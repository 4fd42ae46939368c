"""Results that earlier releases stored. The first named no signers, and let one computer's vote win."""

from msgspec.structs import replace

from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.store import SavedRound, Store
from p2p_fish.table.charter import Charter
from p2p_fish.table.log.log import Log
from p2p_fish.table.result import Result, conclude
from p2p_fish.table.wire import Malformed


def corrected(store: Store, saved: SavedRound) -> SavedRound:
    """Return the round with its result as it is judged today. The store is left as it is."""
    if saved.result is None:
        return saved
    result = {**Result().as_json([]), **saved.result}
    if "signed_by" not in saved.result:
        try:
            result |= _judged(store, saved, Charter.decode(saved.charter, pinned_game))
        except Malformed:
            raise store.damaged() from None
    return replace(saved, result=result)


def _judged(store: Store, saved: SavedRound, charter: Charter) -> dict[str, object]:
    names, old = charter.names, saved.result or {}
    if old["dropped"] or old["cheaters"] or names[saved.me] in old["left"]:
        log = Log(charter, charter.seats[saved.me])
        log.restore(store.messages(saved.id, saved.me))
        if log.final.state.next is None:
            return dict(conclude(log.chain).result.as_json(names))
        signers = log.parted_by
    else:  # nobody was voted out, so the log needn't be replayed
        signers = charter.people([seat for seat in charter.seats if names[seat] not in old["left"]])
    one_sided = bool(old["dropped"]) and len(signers) == 1
    return {"signed_by": [names[seat] for seat in sorted(signers)], "one_sided": one_sided, "barred": []}
