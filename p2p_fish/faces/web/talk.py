"""Talk at the browsers' tables, which the host can keep to fixed phrases, or switch off."""

from collections.abc import Sequence

from p2p_fish.errors import FishError
from p2p_fish.faces.web.shapes import Labelled, Say, TalkMode
from p2p_fish.locale.messages import Message, worded
from p2p_fish.view.build.news import told
from p2p_fish.view.status import News

_PHRASES = (
    Message("phrase.hello", "Hello!"),
    Message("phrase.luck", "Good luck!"),
    Message("phrase.well-played", "Well played!"),
    Message("phrase.oh-no", "Oh no!"),
    Message("phrase.your-turn", "It's your turn."),
    Message("phrase.moment", "One moment, please."),
    Message("phrase.thanks", "Thank you!"),
    Message("phrase.again", "Let's play again!"),
)
PHRASES: list[Labelled] = [{"id": each.code, "label": each} for each in _PHRASES]
# A phrase crosses the table in English, like any line of talk, and each page shows it in its own language.
_BY_LINE = {str(each): each for each in _PHRASES}


def line_of(wish: Say, mode: TalkMode) -> str:
    if mode == "off":
        raise FishError(Message("web.no-talk", "The host has switched talk off."))
    if phrase := next((each for each in _PHRASES if each.code == wish.phrase), None):
        return str(phrase)
    if mode == "phrases":
        raise FishError(Message("web.only-phrases", "The host allows only the ready phrases: choose one."))
    return wish.text


def as_heard(news: Sequence[News], mode: TalkMode, you: str, language: str) -> list[News]:
    """Leave out the talk that isn't allowed: it may be older than the rule, or come from a terminal."""
    heard = []
    for each in news:
        if each["event"] != "say":
            heard.append(each)
        elif (phrase := _BY_LINE.get(each["speech"])) and mode != "off":
            heard.append(worded(told(each | {"text": phrase}, you), language))
        elif mode == "free":
            heard.append(each)
    return heard
