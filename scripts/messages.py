"""Extracts every message to the template, and updates each language's catalog from it.

    python scripts/messages.py [LANGUAGE...]

A LANGUAGE that has no catalog yet gets one. docs/translating.md tells the rest.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from p2p_fish.locale.extracting import messages_in, template, update
from p2p_fish.locale.languages import FOLDER

PACKAGE = FOLDER.parents[1]


def main() -> None:
    found = list(messages_in(sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js")])))
    print(f"{update(FOLDER / 'p2p_fish.pot', template(found, PACKAGE), None)} messages")
    for language in sorted({*sys.argv[1:], *(file.stem for file in FOLDER.glob("*.po"))}):
        left = update(FOLDER / f"{language}.po", template(found, PACKAGE), language)
        print(f"{language}: {left} to translate")


if __name__ == "__main__":
    main()
