"""Words, frequencies and scripts of languages other than English."""

import io
import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.image import imread

from lexfield.errors import InputError
from lexfield.lexicon.language import segmenters
from lexfield.lexicon.language.inflection import base_form
from lexfield.lexicon.language.language import Language, language
from lexfield.output import canvas, fonts
from lexfield.words import Token, split_words


@dataclass
class Words:
    """A dictionary of lemmas such as `casa-n`, where `niño-p` is a noun for a person."""

    language: Language
    lemmas: list[str]

    def parts_of_speech(self, text):
        return [lemma[-1].replace("p", "n") for lemma in self.lemmas if lemma[:-2] == text]

    def lexnames_of(self, token):
        return [name for pos, name in (("p", "noun.person"), ("n", "noun.act")) if f"{token.text}-{pos}" in self.lemmas]


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("code", "lemmas", "forms"),
    [
        (
            "fr",
            "acteur-p chanteur-p chanteuse-p homme-p",
            "actrices:actrice actrice: chanteuses:chanteuse l'homme:homme",
        ),
        ("it", "amico-p amica-p mano-n bello-a", "amiche:amica amici:amico mani:mano bella:bello"),
        ("ja", "読む-v 読み-n 高い-a 食べる-v", "読ん:読む 読み: 高く:高い 食べ:食べる"),
        ("sq", "mësues-p", "mësuese:"),
        ("eu", "etxe-n", "etxeak:"),
        slow(
            "es",
            "niño-p niña-p niño-a juez-p ojo-n ojos-n gracia-n gracias-n decir-v lindo-a",
            "niñas:niña niños:niño niña: jueza: juezas:jueza jueces:juez ojos:ojo gracias: dijo:decir linda:lindo",
        ),
        slow(
            "de",
            "mensch-n menschen-n haus-n häuser-n junge-n junges-n prozess-n prozeß-n",
            "menschen:mensch häuser:haus junge: prozess:",
        ),
        slow(
            "de",
            "frage-n fragen-v spiel-n spielen-v liebe-n lieben-v haus-n lehrer-p gehen-v",
            "frage: spiel: liebe: häuser:haus ging:gehen lehrerinnen:lehrerin lehrerin:",
        ),
        slow("pt", "ator-p menino-p menina-p", "atrizes:atriz atriz: meninas:menina meninos:menino"),
        slow("nl", "leraar-p", "lerares: leraressen:lerares leraars:leraar"),
    ],
)
def test_inflections_join_their_word_and_feminine_nouns_stay_apart(code, lemmas, forms):
    words = Words(language(code), lemmas.split())
    expected = dict(pair.split(":") for pair in forms.split())
    assert {form: base_form(Token(form), words) or "" for form in expected} == expected


@pytest.mark.parametrize(
    ("code", "function", "content"),
    [
        ("es", "de la para había", "trabajo estado vida mujer"),
        ("de", "und der wurde", "recht zeit frau"),
        ("cs", "a se na že", "žena práce soud ruka"),
    ],
)
def test_function_words_hold_no_content_words_with_or_without_a_list(code, function, content):
    assert set(function.split()) <= language(code).function_words
    assert not set(content.split()) & language(code).function_words


def test_a_language_without_frequencies_does_not_take_a_neighbours():
    assert (language("glg").frequency("casa"), language("glg").frequent_words(5)) == (0, [])
    assert language("hi").frequency("पानी") > 5


@pytest.mark.slow
def test_chinese_and_japanese_frequencies_need_no_segmenter():
    assert language("zh").frequency("头") > language("zh").frequency("法官") > 4
    assert language("ja").frequency("手") > language("ja").frequency("裁判") > 4


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="Did you mean Spanish"):
        language("Spanisch")


def test_english_needs_no_heavy_library_but_for_frequencies():
    code = (
        "import sys; from lexfield.lexicon.language.language import language; english = language('en');"
        "english.bases('dogs'), english.function_words, english.segment('a dog');"
        "sys.exit(', '.join({'wordfreq', 'simplemma', 'langcodes'} & set(sys.modules)) or None)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.slow
def test_chinese_and_japanese_text_is_split_into_words():
    assert language("zh").segment("法官宣读了判决。").split() == ["法官", "宣读", "了", "判决", "。"]
    assert language("ja").segment("法廷で判決を読んだ").split() == ["法廷", "で", "判決", "を", "読ん", "だ"]
    assert split_words("頭、手") == ["頭", "手"]


@pytest.mark.slow
@settings(max_examples=40)
@given(st.sampled_from(["zh", "ja", "es"]), st.text("法官判決のをカー々a1。\n\0 "))
def test_segmenting_only_adds_spaces(code, text):
    assert language(code).segment(text).replace(" ", "") == text.replace(" ", "")


def test_text_that_cannot_be_split_is_refused(monkeypatch):
    with pytest.raises(InputError, match="Put spaces"):
        language("th").segment("ผู้พิพากษา" * 10)
    monkeypatch.setitem(sys.modules, "rjieba", None)
    segmenters._chinese.cache_clear()
    with pytest.raises(InputError, match="cjk"):
        language("zh").segment("法官")


def test_a_figure_says_which_font_it_lacks(monkeypatch):
    def has_advice(title):
        with canvas.canvas(title, "x", "y", 2) as (figure, _):
            pixels = imread(io.BytesIO(canvas.render(figure, "png")))
        return bool((pixels[..., 0] - pixels[..., 2] > 0.5).any())

    monkeypatch.setattr(fonts, "_drawable", lambda letter: ord(letter) < 0x3000)
    assert "Noto Sans CJK" in fonts.advice("判決")
    assert has_advice("判決")
    assert not has_advice("señora")
