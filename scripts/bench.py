"""Measure the product's real code. Run it on an idle machine, with the environment that check.py makes.

    .venv/bin/python scripts/bench.py [PART ...]

With no PART it runs all but "screen", whose 200 rounds take longer than the rest together. That and
"browsers" need Linux; "deal", "seats", "disk" and "lan" also root, iproute2 and nftables.
docs/figures.md has the results.
"""

import argparse
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
os.environ["P2P_FISH_INTERFACE"] = "127.0.0.1"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start would compile the source

from benchmarks import browsers, disk, homes, in_memory, processes, screen
from benchmarks.measure import seconds, unit

PARTS = {
    "shuffle": in_memory.shuffles,
    "table": in_memory.tables,
    "flips": in_memory.flips_and_takes,
    "matches": in_memory.face_down_and_matches,
    "bots": in_memory.bots,
    "startup": processes.startup,
    "history": homes.long_history,
    "deal": processes.deals,
    "seats": processes.seats,
    "disk": disk.syncs,
    "lan": processes.lan,
    "screen": screen.evening,
    "browsers": browsers.classroom,
}
LONG = ("screen",)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    chosen = parser.parse_args().parts or [part for part in PARTS if part not in LONG]
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}; choose from {', '.join(PARTS)}")
    print(f"One unit, a variable-base multiplication by libsecp256k1: {unit() * 1e6:.1f} µs")
    for part in chosen:
        print(f"\n{part}")
        print(f"  ({seconds(PARTS[part]):.0f} s)")
