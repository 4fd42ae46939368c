"""Set everything up and play the computer. With arguments, run that p2p-fish command instead."""

import signal
import subprocess
import sys

from environment import prepare

if __name__ == "__main__":
    game = subprocess.Popen([prepare(), "-m", "p2p_fish", *(sys.argv[1:] or ["solo"])])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the game's to answer
    sys.exit(game.wait())
