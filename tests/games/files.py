"""The example, and the games that only the tests know. The fixture `file_games` loads them."""

from pathlib import Path

from p2p_fish.plugins import examples

EXAMPLES = Path(examples.__file__).parent
EIGHTS, TRICKS, RUMMY = "crazy-eights", "tricks", "rummy"
PATHS = (EXAMPLES / "crazy_eights.py", *map(Path(__file__).with_name, ("tricks.py", "rummy.py")))
GOOFSPIEL, EUCHRE, CUCKOO, MEDLEY = "goofspiel", "euchre", "cuckoo", "medley"
FACE_DOWN_PATHS = tuple(
    Path(__file__).with_name(f"{name}.py") for name in (GOOFSPIEL, EUCHRE, CUCKOO, MEDLEY)
)
