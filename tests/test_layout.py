"""The package's layers, and what may know about what."""

import ast
import functools
import graphlib
import re
from pathlib import Path

import pytest

from p2p_fish.engine.typed.usage import usage
from p2p_fish.plugins.catalog import BUILT_IN, make_rules

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "p2p_fish"
LAYERS = [
    "locale",
    "clock",
    "actions",
    "errors",
    "text",
    "words",
    "engine",
    "kit",
    "games",
    "plugins",
    "bots",
    "crypto",
    "table",
    "store",
    "net",
    "view",
    "node",
    "client",
    "faces",
    "cli",
]
INPUT_AND_OUTPUT = {
    "asyncio",
    "socket",
    "ssl",
    "sqlite3",
    "time",
    "datetime",
    "os",
    "threading",
    "subprocess",
}


def sources(layer):
    found = [*PACKAGE.glob(f"{layer}.py"), *(PACKAGE / layer).rglob("*.py")]
    assert found
    return found


@functools.cache
def imports(path):
    """Every name that a file imports, inside functions and under TYPE_CHECKING too."""
    return list(_imports(path))


def _imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def importers(modules, layers=LAYERS):
    return {
        path.relative_to(PACKAGE).as_posix()
        for layer in layers
        for path in sources(layer)
        for name in imports(path)
        if any(f"{name}.".startswith(f"{module}.") for module in modules)
    }


def test_every_part_of_the_package_has_a_place_in_the_order():
    parts = {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")}
    assert parts == {*LAYERS, "__init__", "__main__"}


@pytest.mark.slow
@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_above_it(layer):
    below = [f"p2p_fish.{other}" for other in LAYERS[LAYERS.index(layer) + 1 :]]
    assert not importers([*below, "tests"], [layer])


def test_no_modules_import_each_other_in_a_circle():
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in PACKAGE.rglob("*.py")
    }
    needs = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports(path)} & paths.keys()
        for module, path in paths.items()
    }
    assert len(list(graphlib.TopologicalSorter(needs).static_order())) == len(paths)


def test_a_face_knows_only_the_client_and_the_view():
    inner = set(LAYERS[LAYERS.index("engine") : LAYERS.index("client")]) - {"view"}
    assert not importers([f"p2p_fish.{layer}" for layer in inner], ["faces"])


@pytest.mark.slow
def test_no_face_reads_the_phase():
    assert not naming(r"\Aphase\Z|\.phase\b", ["faces"])


def test_the_table_is_handed_its_games():
    assert not importers(["p2p_fish.games", "p2p_fish.plugins", "p2p_fish.bots"], ["table"])


def test_every_folder_can_be_read_at_a_glance():
    folders = [path for path in PACKAGE.rglob("*/") if path.is_dir() and path.name != "__pycache__"]
    assert not [folder for folder in folders if len(list(folder.glob("*.*"))) > 22]


def test_the_rules_the_proofs_and_the_table_have_no_sockets_clock_or_disk():
    assert importers(INPUT_AND_OUTPUT, ["engine", "games", "plugins", "crypto", "table", "bots"]) == {
        "bots/bot_file.py",  # gives up on a file that takes too long
        "bots/playouts.py",  # stops thinking when its time is up
        "games/trick_search.py",  # likewise
        "bots/second_process.py",  # plays a file under another hash seed
        "plugins/catalog.py",  # is told where the added games are
        "plugins/copies.py",  # keeps games' files
        "plugins/loops.py",  # gives up on a loop that takes too long
    }


def test_the_rules_and_the_proofs_know_nothing_of_each_other():
    assert not importers(["p2p_fish.engine", "p2p_fish.games"], ["crypto"])


def test_one_module_knows_the_curve_library():
    assert importers(["btclib_secp256k1"]) == {"crypto/group.py"}


def test_nothing_that_handles_secrets_uses_seedable_randomness():
    assert not importers(["random"], ["crypto", "table", "store"])


@pytest.mark.parametrize("layer", ["crypto", "table", "net"])
def test_the_protocol_names_no_game(layer):
    game = re.compile(r"go.?fish|ticking|quartet|\btic\b", re.IGNORECASE)
    assert not [path.name for path in sources(layer) if game.search(path.read_text(encoding="utf-8"))]


def literals(path):
    """The strings of a source file that the program can use or show: no comments and no docstrings."""
    source = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        code = re.sub(r"/\*.*?\*/|(?<!\S)//[^\n]*", "", source, flags=re.DOTALL)
        return [code, *(match[2] for match in re.finditer(r"([\"'`])([^\n]*?)\1", code))]
    tree = ast.parse(source)
    bare = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    strings = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and id(node) not in bare)
    return [node.value for node in strings if isinstance(node.value, str)]


def naming(pattern, layers):
    """The files of these layers, in any language, that have a string in which the pattern is found."""
    paths = [
        path for layer in layers for path in (*PACKAGE.glob(f"{layer}.py"), *(PACKAGE / layer).rglob("*"))
    ]
    return {
        path.relative_to(PACKAGE).as_posix()
        for path in paths
        if path.suffix in (".py", ".js", ".html", ".css", ".tcss")
        and any(re.search(pattern, text) for text in literals(path))
    }


@pytest.mark.slow
def test_nothing_outside_the_games_names_a_game_but_the_default_of_a_plan():
    names = "|".join(game.name for game in BUILT_IN)
    titles = "|".join(game.title for game in BUILT_IN)
    outside = [layer for layer in LAYERS if layer != "games"]
    assert naming(rf"\A({names})\Z|--game ({names})\b|\b({titles})\b", outside) == {
        "view/plan.py",
        "plugins/examples/crazy_eights.py",  # the tutorial's copy
        "cli/making.py",  # which writes it
        "engine/model/card_names.py",  # where hearts and spades are suits
    }


@pytest.mark.slow
def test_above_the_table_only_the_released_commands_name_a_games_verb():
    """The engine and the table have operations called give, lay, take and flip, which any game may use.

    The later games' verbs, such as "draw" and "call", are common words.
    """
    verbs = {verb for game in BUILT_IN[:9] for verb in usage(make_rules(game.name, {}), ("Ann", "Ben"))}
    assert verbs >= {"ask", "give", "lay", "keep", "take", "flip"}
    above = LAYERS[LAYERS.index("table") + 1 :]
    assert naming(rf"\A({'|'.join(verbs)}|miss|stake)\Z", above) == {"cli/moving.py"}


def test_above_the_table_games_are_reached_only_through_the_catalog():
    homes = {".".join(game.__module__.split(".")[:3]) for game in BUILT_IN} | {"p2p_fish.games.asking"}
    assert not importers(homes, LAYERS[LAYERS.index("crypto") :])
