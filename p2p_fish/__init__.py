"""Card games across a LAN, with no server and no trust.

The public interface is the command line and its JSON. Of the Python names, only `__version__` and those
of `p2p_fish.kit` are public.
"""

__version__ = "0.3.0"
