# What PyInstaller puts in the download. It is a folder and not one file, which would unpack itself anew for
# every command and every seat.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

import p2p_fish
from p2p_fish.locale.catalogs import catalog
from p2p_fish.locale.languages import language_codes
from p2p_fish.plugins.proofreading import MODULES

NAME = "p2p-fish"
PACKAGE = Path(p2p_fish.__file__).parent
LANGUAGES = {"root", *language_codes()}

for language in language_codes():
    catalog(language)  # which compiles it

ours = [path.relative_to(PACKAGE.parent) for path in PACKAGE.rglob("*.*") if "__pycache__" not in path.parts]
code = [path for path in ours if path.suffix == ".py"]
# The examples are data too: `new-game` and `new-bot` copy them.
data = [path for path in ours if path.suffix not in (".py", ".po", ".pot") or "examples" in path.parts]

found = Analysis(
    ["start.py"],
    pathex=[str(PACKAGE.parent)],
    datas=[(str(PACKAGE.parent / path), str(path.parent)) for path in data],
    hiddenimports=[
        *(".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in code),
        *MODULES,  # all that a game's file may import
        *collect_submodules("textual.widgets"),  # these three load their parts by name
        *collect_submodules("rich._unicode_data"),
        *collect_submodules("zeroconf"),
        "_cffi_backend",
    ],
    excludes=["tkinter", "setuptools", "pip", "pytest", "mypy", "PIL", "numpy", "hypothesis"],
)


def is_wanted(name):
    """Babel has a thousand locales."""
    return "locale-data" not in name or Path(name).stem in LANGUAGES | {"zh_Hans"}


on_a_mac = sys.platform == "darwin"
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name=NAME, console=not on_a_mac, upx=False)
folder = COLLECT(program, found.binaries, [each for each in found.datas if is_wanted(each[0])], name=NAME)
if on_a_mac:  # There one yes to the system's warning covers a whole app, but only one file of a folder.
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        version=p2p_fish.__version__,
        info_plist={
            "LSBackgroundOnly": True,
            "NSLocalNetworkUsageDescription": "To play cards with the phones and computers nearby.",
            "NSBonjourServices": ["_p2p-fish._tcp"],
        },
    )
