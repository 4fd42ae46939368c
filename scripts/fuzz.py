"""Fuzz the readers of everything that comes from outside. Only clean refusals may come out of them.

    .venv/bin/pip install atheris
    .venv/bin/python scripts/fuzz.py [--seconds 600] [TARGET ...]

An input that breaks a reader is saved in tests/fuzz/findings/, where the tests replay it from then on.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))
os.environ["P2P_FISH_INTERFACE"] = "127.0.0.1"
NAMES = (
    "frame",
    "message",
    "log",
    "note",
    "discovery",
    "record",
    "rules",
    "cards",
    "line",
    "request",
    "command",
)


def fuzz(name: str, seconds: int, corpus: Path) -> None:
    """Never returns: libFuzzer ends the process."""
    import atheris

    with atheris.instrument_imports(include=["p2p_fish"]):
        from tests.fuzz.targets import FINDINGS, TARGETS

    target = TARGETS[name]()
    for number, sample in enumerate(target.samples):
        (corpus / str(number)).write_bytes(sample)
    FINDINGS.mkdir(exist_ok=True)
    limits = [f"-max_total_time={seconds}", "-timeout=60", "-verbosity=0", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={FINDINGS / name}-", *limits], target.read)
    atheris.Fuzz()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(NAMES))
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--corpus", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.targets) - set(NAMES):
        parser.error(f"there is no target called {unknown.pop()}; choose from {', '.join(NAMES)}")
    if options.corpus:
        fuzz(options.targets[0], options.seconds, options.corpus)
    failed = []
    for name in options.targets or NAMES:
        print(f"Fuzzing the {name} reader", flush=True)
        with tempfile.TemporaryDirectory() as corpus:
            if subprocess.call(
                [sys.executable, __file__, name, f"--seconds={options.seconds}", f"--corpus={corpus}"]
            ):
                failed.append(name)
    print(f"Broken: {', '.join(failed)}" if failed else "Only clean refusals.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
