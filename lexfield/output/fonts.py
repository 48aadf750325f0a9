"""Fonts for the scripts that matplotlib's own font lacks, and what to say when none is installed."""

import logging
import unicodedata
from contextlib import suppress
from functools import cache

from matplotlib import font_manager

# For each script, by the first word of its characters' names: fonts that have it, the one to recommend first.
_CJK = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "Noto Sans SC", "Noto Sans JP", "Source Han Sans", "Hiragino Sans"),
    *("PingFang SC", "Hiragino Sans GB", "Yu Gothic", "Microsoft YaHei", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei"),
    *("Droid Sans Fallback", "IPAGothic", "IPAexGothic", "Arial Unicode MS"),
)
_FONTS = {
    **dict.fromkeys(("CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC"), _CJK),
    "HANGUL": ("Noto Sans CJK JP", "Apple SD Gothic Neo", "Malgun Gothic", "NanumGothic"),
    "THAI": ("Noto Sans Thai", "Thonburi", "Leelawadee UI"),
    **{
        script.upper(): (f"Noto Sans {script}", f"{script} Sangam MN", "Nirmala UI")
        for script in ("Devanagari", "Bengali", "Tamil", "Malayalam")
    },
}


@cache
def families() -> list[str]:
    """Return the installed fonts to draw with. Each character comes from the first that has it."""
    manager = font_manager.fontManager
    # matplotlib lists the fonts once and for all, and would never see one that was installed on our advice.
    for path in sorted(set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}):
        with suppress(OSError, RuntimeError):
            manager.addfont(path)
    # Many such fonts have no bold, and matplotlib would say so at every title.
    logging.getLogger(font_manager.__name__).addFilter(lambda record: "font weight" not in record.getMessage())
    installed = {font.name for font in manager.ttflist}
    wanted = dict.fromkeys(name for names in _FONTS.values() for name in names)
    return ["DejaVu Sans", *(name for name in wanted if name in installed)]


def advice(text: str) -> str | None:
    """Say which font is needed to draw this text, or return None if the installed ones do."""
    lacking = [letter for letter in sorted(set(text)) if letter.isalpha() and not _drawable(letter)]
    if not lacking:
        return None
    scripts = (unicodedata.name(letter, "").partition(" ")[0] for letter in lacking)
    needed = " and ".join(dict.fromkeys(_FONTS[script][0] for script in scripts if script in _FONTS))
    remedy = f"Install the font {needed}, or open" if needed else "Open"
    return f"Some characters could not be drawn. {remedy} the SVG in a browser."


@cache
def _drawable(letter: str) -> bool:
    files = (font_manager.findfont(font_manager.FontProperties(family=[name])) for name in families())
    return any(font_manager.get_font(file).get_char_index(ord(letter)) for file in files)
