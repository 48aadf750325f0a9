"""Put spaces between the words of languages that are written without them."""

import re
import threading
from collections.abc import Callable
from functools import cache

from lexfield.errors import InputError

# Kana, the iteration and zero marks, and Han characters. MeCab cannot take a run of any length.
_RUN = re.compile(
    "[\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af]{1,2000}"
)
_LONG_RUN_WITHOUT_SEGMENTER = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{60}")
_WITHOUT_SEGMENTER = ("km", "lo", "my", "th")


def segment(text: str, code: str) -> str:
    """Return the text with spaces added, and nothing else changed."""
    if code in _WITHOUT_SEGMENTER and _LONG_RUN_WITHOUT_SEGMENTER.search(text):
        raise InputError("Lexfield cannot find the words of this language in running text. Put spaces between them.")
    if code not in ("ja", "zh"):
        return text
    try:
        split = _japanese() if code == "ja" else _chinese()
    except ImportError as error:
        raise InputError(
            "Splitting Chinese or Japanese text into words needs the cjk extra. In the clone, run "
            '`pip install ".[cjk]"` or `uv sync --extra cjk`.'
        ) from error
    return _RUN.sub(lambda run: f" {split(run[0])} ", text)


@cache
def _chinese() -> Callable[[str], str]:
    import rjieba  # type: ignore[import-not-found, import-untyped, unused-ignore]

    return lambda run: " ".join(rjieba.cut(run))


@cache
def _japanese() -> Callable[[str], str]:
    import fugashi  # type: ignore[import-not-found, import-untyped, unused-ignore]
    import ipadic  # type: ignore[import-not-found, import-untyped, unused-ignore]

    tagger, lock = fugashi.GenericTagger(f"{ipadic.MECAB_ARGS} -Owakati"), threading.Lock()

    def split(run: str) -> str:
        with lock:
            return str(tagger.parse(run))

    return split
