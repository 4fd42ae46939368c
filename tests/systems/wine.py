"""Windows' own Python, with Windows' wheels of every library, under Wine.

Needs Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32, and micromamba. Wine is not Windows: it has no
firewall, no SmartScreen and another console.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
TOOLS = ("wine", "wineserver", "x86_64-w64-mingw32-gcc", "micromamba")
PYTHON = "3.11"  # 3.12 crashes in Wine's WMI
WINDOWS = {
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "os_name": "nt",
}
# pip takes a library's markers to be about this computer, so what they add on Windows must be named.
ONLY_ON_WINDOWS = ("colorama", "pefile", "pywin32-ctypes", "tzdata")
# Libraries written in Rust get their randomness from this function, which Wine 8 lacks.
PROCESS_PRNG = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T size) { return SystemFunction036(to, size); }
"""


def lacking_tools():
    return [tool for tool in TOOLS if not shutil.which(tool)]


def windows_path(path):
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


def requirements():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = map(Requirement, [*project["dependencies"], *extras["dev"], *extras["download"]])
    kept = [each for each in wanted if not each.marker or each.marker.evaluate(WINDOWS)]
    return [
        *(f"{each.name}{each.specifier}" for each in kept if each.name not in ("mypy", "ruff")),
        *ONLY_ON_WINDOWS,
    ]


class Wine:
    def __init__(self, folder):
        self.folder = folder
        self.python = folder / "python" / "python.exe"
        self.env = {
            **{
                name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PYTEST"))
            },
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            # So that Wine fetches nothing, and starts none of this computer's programs.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winebrowser.exe=",
            "WINEPATH": windows_path(folder / "python" / "Library" / "bin"),
            "PYTHONPATH": windows_path(ROOT),
            "PYTHONPYCACHEPREFIX": windows_path(folder / "cache"),
            "P2P_FISH_INTERFACE": "127.0.0.1",
        }

    def set_up(self):
        """It takes some minutes, so the folder is kept for as long as the requirements stay."""
        stamp, wanted = self.folder / "requirements", requirements()
        if not stamp.exists() or stamp.read_text() != "\n".join(wanted):
            shutil.rmtree(self.folder, ignore_errors=True)
            self.folder.mkdir(parents=True)
            self._install(wanted)
            stamp.write_text("\n".join(wanted))
        self.close()  # what a run that was interrupted has left
        # A server of its own would inherit the first program's pipes, and hold them open.
        self._quietly("wineserver", "--persistent")
        self._quietly("wine", "wineboot")

    def _install(self, wanted):
        python = self.python.parent
        create = ["micromamba", "create", "-qy", "--platform", "win-64", "-p", python, "-c", "conda-forge"]
        subprocess.run([*create, f"python={PYTHON}"], check=True)
        pip = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "-q",
            "--no-compile",
            "--upgrade",
            "--only-binary=:all:",
        ]
        where = [
            "--platform=win_amd64",
            f"--python-version={PYTHON}",
            "--target",
            python / "Lib" / "site-packages",
        ]
        subprocess.run([*pip, *where, *wanted], check=True)
        self._quietly("wine", "winecfg", "-v", "win10")
        self._quietly("wineserver", "--wait")
        library = self.folder / "prefix" / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
        if not library.exists():
            compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-o", library, "-ladvapi32"]
            subprocess.run(compiler, input=PROCESS_PRNG, text=True, check=True)

    def _quietly(self, *command):
        nothing = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=self.env, check=True, **nothing)

    def run(self, *command, timeout=300, **env):
        """The standard streams are pipes, since Python under Wine can't use a file as one."""
        return subprocess.run(
            ["wine", *map(str, command)],
            env=self.env | env,
            cwd=ROOT,
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )

    def close(self):
        """End every program in our own prefix."""
        subprocess.run(["wineserver", "--kill"], env=self.env)
        subprocess.run(["wineserver", "--wait"], env=self.env)
