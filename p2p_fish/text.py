"""Makes text from people and peers harmless at the place where it enters, and tells names apart."""

import re
import unicodedata

MAX_NAME = 20
MAX_TITLE = 40
MAX_CHAT = 200

# Persian and Indic spelling need these two, and so do emoji such as the families.
JOINERS = "\u200c\u200d"

# Controls, direction marks and other invisible formatting, lone surrogates, private use.
_UNSAFE = {"Cc", "Cf", "Cs", "Co"}
_MAX_STACKED_MARKS = 3
# A joiner has work to do only between two characters of one word.
_IDLE_JOINER = re.compile(f"(?<![^ ])[{JOINERS}]+|[{JOINERS}]+(?![^ ])|(?<=[{JOINERS}])[{JOINERS}]+")

# Unicode counts these as letters, marks or signs, but they draw nothing: fillers, selectors, blank Braille.
_BLANK = (
    f"[{JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc"
    "\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)

# What can pass for each character, mostly by Unicode's list of confusables (UTS 39).
_LOOKALIKES = {
    "a": "ɑΑαАаᎪꓮ", "b": "ƄΒВЬᏏᏴꓐꞴ", "c": "СсᏟᴄⲤⲥꓚꮯ", "d": "ԁᎠᏧꓒꓓ", "e": "ΕЕеҽᎬꓰꬲ", "f": "ϜքẝꓝꞘꞙꬵ",
    "g": "ƍɡԌցᏀᏳᶃꓖ", "h": "ΗНһհᎻᏂⲎꓧ", "i": "ıɩɪιіᎥꙇꭵ", "j": "ͿϳЈјᎫꓙꞲ", "k": "ΚКᏦⲔꓗ",
    "l": "I1|ƖǀΙІӀӏᏞⲒⳐꓡꓲ", "m": "ΜϺМᎷⲘꓟ", "n": "ΝոռⲚꓠ", "o": "0ΟοσОоՕօᴏᴑⲞⲟꓳꬽ", "p": "ΡρРрᏢⲢⲣꓑ",
    "q": "Ԛԛգզ", "r": "ƦгᎡᏒᴦⲅꓣꭇꭈꮁ", "s": "ƽЅѕՏᏕᏚꓢꜱꮪ", "t": "ΤТᎢⲦꓔ", "u": "ʋυՍսᴜꓴꞟꭎꭒ", "v": "νѴѵᏙᴠꓦꮩ",
    "w": "ɯѡԜԝաᎳᏔᴡꓪꮃ", "x": "ΧХхⲬꓫꞳ", "y": "ɣʏΥγУуҮүᎩᎽᶌỿⲨꓬꭚ", "z": "ΖᏃᴢꓜꮓ",
    "2": "ƧϨꙄꝚ", "3": "ƷȜЗӠⳌꝪꞫ", "4": "Ꮞ", "5": "Ƽ", "6": "бᏮⳒ", "8": "Ȣȣ", "9": "ⳊꝮ",
    "'": "`‘’ʼ", "-": "‐‒–—−", "Γ": "Г", "Π": "П", "Φ": "Ф", "κ": "кĸ", "ي": "یى", "ك": "ک",
    "エ": "工", "カ": "力", "タ": "夕", "ト": "卜", "ニ": "二", "ハ": "八", "ヘ": "へ",
    "ロ": "口", "ー": "一",
}  # fmt: skip
_PASSES_FOR = str.maketrans({char: plain for plain, chars in _LOOKALIKES.items() for char in chars})


def clean(text: str, limit: int) -> str:
    """Return `text` as one printable line of at most `limit` characters. Cleaning twice changes nothing."""
    line = " ".join(text[: 16 * limit].split())
    if not (line.isascii() and line.isprintable()):
        line = _printable(line)
    return line if len(line) <= limit else line[: limit - 1].rstrip(f" {JOINERS}") + "…"


def _printable(line: str) -> str:
    kept = []
    marks = 0
    for char in line:
        category = unicodedata.category(char)
        if char in JOINERS:
            kept.append(char)
        elif category not in _UNSAFE:
            marks = marks + 1 if category.startswith("M") else 0
            if marks <= _MAX_STACKED_MARKS:
                kept.append(char)
    return " ".join(_IDLE_JOINER.sub("", "".join(kept)).split())


def fold(text: str) -> str:
    """Return `text` without letter case, accents or what can't be seen, for matching what someone typed."""
    return _bare(text.casefold()).casefold()


def is_blank(text: str) -> bool:
    """Would this show as nothing, or as stray marks alone?"""
    return all(unicodedata.category(char)[0] in "MZ" for char in fold(text))


def alike(one: str, other: str) -> bool:
    """Could a reader take one of these names for the other?"""
    return not _looks(one).isdisjoint(_looks(other))


def _looks(name: str) -> set[str]:
    # A capital and its small letter may pass for different letters, as I does for l, so both are tried.
    return {
        "".join(form.translate(_PASSES_FOR).casefold().split()).replace("rn", "m")
        for form in (_bare(name), fold(name))
    }


def _bare(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", re.sub(_BLANK, "", text))
    return "".join(char for char in letters if not unicodedata.combining(char))


def counted(count: int, thing: str) -> str:
    """Return "no cards", "1 card" or "7 cards"."""
    return f"{count or 'no'} {thing}{'' if count == 1 else 's'}"
