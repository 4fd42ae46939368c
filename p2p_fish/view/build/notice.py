"""Makes one notice."""

from p2p_fish.actions import Action
from p2p_fish.view.model import Notice, Tone


def notice(text: str, *actions: Action, code: str = "", tone: Tone = "plain", rings: bool = False) -> Notice:
    code = code or getattr(text, "code", "warning")
    return {"code": code, "text": text, "actions": list(actions), "tone": tone, "rings": rings}
