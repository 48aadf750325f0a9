"""Fields in published wordnets of several languages."""

import numpy as np
import pytest

from lexfield.analysis.ranks import rank
from lexfield.lexicon.fields.agreement import Agreement
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.language.language import language
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.matching import resolve
from lexfield.lexicon.pairing import Pairing
from lexfield.loaders.building import build
from lexfield.loaders.source import Shape, kind_of_source
from lexfield.loaders.wordnets.edition import LexiconFile
from lexfield.options.data_options import LoadOptions
from lexfield.progress import Progress
from lexfield.published import FIELDS
from tests.support import shared

pytestmark = pytest.mark.slow


def read(name, lexicon):
    return LexiconFile(shared(f"data/{name}")).read(Progress(), lambda: lexicon).wordnet


def space_for(wordnet, neighbours=50, **source):
    options = LoadOptions(name="space", **source)
    (source,) = kind_of_source(options.kind).sources("space", options, Progress())
    return build(source, wordnet, Shape(6000, neighbours, None), Progress()).space


def walks(wordnet, space, seeds):
    pairing = Pairing(wordnet, space)
    return Walks(pairing, resolve(pairing, seeds.split(), True))


def test_open_english_wordnet_shares_nine_tenths_of_the_top_in_the_default_space(lexicon, graph):
    newer, space = read("wordnets/oewn-2025.xml.gz", lexicon), graph._library.space("minilm")
    for name in ("body", "fruit", "judicial"):
        both = (walks(wordnet, space, FIELDS[name].seeds) for wordnet in (lexicon, newer))
        first, second = (each.rows[rank(each.wordnet[each.rows]) <= 100] for each in both)
        assert len(np.intersect1d(first, second)) >= 90


@pytest.mark.parametrize(
    ("wordnet", "vectors", "seeds", "shoulder"),
    [
        (
            "wordnets/omw-es-1.4",
            "vectors/es-spacy-md-15k.vec.gz",
            "cuerpo cabeza cuello pecho brazo mano pie",
            "hombro",
        ),
        ("wordnets/omw-wikt-de-2.0", "vectors/de-spacy-lg-15k.vec.gz", "Körper Kopf Hals Arm Hand Fuß", "schulter"),
        ("wordnets/omw-cmn-2.0", "vectors/zh-spacy-md-8k.vec.gz", "身体 头 脖子 胸 手臂 手 脚", "肩膀"),
        ("japanese/wn-data-jpn", "japanese/chive-nouns.bin", "体 頭 首 胸 腕 手 足", "肩"),
    ],
)
def test_the_body_beats_random_seeds_and_has_its_parts(lexicon, wordnet, vectors, seeds, shoulder):
    translated = read(f"{wordnet}.tab.gz", lexicon)
    body = walks(translated, space_for(translated, vectors=shared(f"data/{vectors}")), seeds)
    agreement = Agreement(body, 100, 20, False, 200, 0)
    assert agreement.chance.p_value(agreement.overlap, agreement.mrr_plus()) <= 0.05
    links = Links(body.pairing, body.seeds)
    assert links.names[body.pairing.space.index[shoulder]] == "part"
    assert links.impossible() == ["defines", "defined_by"]


@pytest.mark.parametrize(
    ("code", "topics", "sentence"),
    [
        ("zh", ("法官 法院 律师 判决", "苹果 香蕉 葡萄 西瓜"), "{}和{}在{}了。"),
        ("ja", ("裁判 法律 判決 弁護士", "林檎 葡萄 果物 野菜"), "{}と{}は{}です。"),
        ("fr", ("juge avocate homme verdict", "pomme poire orange raisin"), "L'{} et les {}s de la {}."),
    ],
)
def test_a_corpus_trains_in_its_own_language(tmp_path, code, topics, sentence):
    words, random = [topic.split() for topic in topics], np.random.default_rng(0)
    table, corpus = tmp_path / "own.csv", tmp_path / "corpus.txt"
    table.write_text("".join(f"{word},hypernym,{own[0]}\n" for own in words for word in own[1:]), encoding="utf-8")
    lines = (
        "".join(sentence.format(*random.choice(words[line % 2], 3)) + " " for _ in range(4)) for line in range(200)
    )
    corpus.write_text("\n".join(lines), encoding="utf-8")
    wordnet = LexiconFile(table, language=language(code)).read(Progress(), pytest.fail).wordnet
    space = space_for(wordnet, neighbours=3, corpus=corpus, dimensions=4, one_per_line=True)
    assert set(space.texts) == {*words[0], *words[1]}
    assert {space.texts[row] for row in space.neighbours[space.index[words[0][0]]]} == set(words[0][1:])
