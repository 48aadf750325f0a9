"""USES, COLLOCATES and NEXT are whole or absent, and agree with the commands."""

import pytest

from lexfield.features.data import load_edges
from lexfield.store import edges
from tests.store.conftest import PHRASED, SMALL, letters
from tests.support import counts, refused


def total(graph, kind, space):
    query = f"MATCH ()-[edge:{kind}]->(:Word {{space: $space}}) RETURN count(edge)"
    return graph.cypher(query, parameters={"space": space}).rows[0][0]


def has_counts(graph, space):
    return graph.spaces().table.set_index("name")["counts"][space]


def chain(graph, series, word):
    query = "MATCH (a:Word {id: $word})-[:NEXT]->(b) WHERE a.space STARTS WITH $series RETURN a.space, b.space, b.id"
    rows = graph.cypher(query, parameters={"series": series, "word": word}).rows
    assert {row[2] for row in rows} <= {word}
    return sorted((earlier[-4:], later[-4:]) for earlier, later, _ in rows)


def test_every_words_uses_are_those_of_lines(lettered):
    query = """MATCH (document:Document {space: 'letters'})-[used:USES]->(word)
        RETURN word.id, sum(used.count), count(document), sum(CASE document.author WHEN 'A0' THEN used.count END)"""
    found = {word: rest for word, *rest in lettered.cypher(query).rows}
    assert len(found) == lettered.spaces().table.set_index("name")["size"]["letters"]
    assert {"guard_dog", "court"} <= set(found)
    for word, (uses, documents, by_one) in found.items():
        spread = lettered.lines(word, space="letters").spread
        assert (spread.uses, spread.documents) == (uses, documents), word
        assert lettered.lines(word, space="letters", where="author=A0").spread.uses == by_one, word


@pytest.mark.parametrize("word", ["dog", "court", "guard_dog", "door"])
def test_a_words_edges_are_its_first_collocates(lettered, word):
    query = """MATCH (:Word {space: 'letters', id: $word})-[pair:COLLOCATES]->(other)
        RETURN other.id, pair.count, pair.log_dice ORDER BY pair.rank"""
    found = lettered.cypher(query, parameters={"word": word}).rows
    expected = lettered.collocates([word], space="letters", show=10).words.head(10)
    assert [row[:2] for row in found] == expected[["word", "count"]].to_numpy().tolist() != []
    assert [row[2] for row in found] == pytest.approx(expected["log_dice"].tolist())
    assert lettered.lines([found[0][0]], near=[word], space="letters").spread.uses == found[0][1]


def test_next_leads_to_the_next_period_that_has_the_word_as_periods_come_and_go(lettered, scratch):
    assert chain(scratch, "years", "dog") == [("2000", "2010"), ("2010", "2020")]
    assert chain(scratch, "years", "wolf") == [("2000", "2020")]
    load = {"series": "again", "corpus": letters(), "period_column": "year", **SMALL}
    scratch.load(**load)
    scratch.drop("space", "again/2010")
    assert chain(scratch, "again", "dog") == [("2000", "2020")]
    scratch.cypher("MATCH (:Word {space: 'again/2000', id: 'dog'})-[next:NEXT]->() SET next.seen = 1", write=True)
    with pytest.raises(Exception, match="your properties on 1 NEXT"):
        scratch.load(**load)
    scratch.load(**load, yes=True)
    assert chain(scratch, "again", "dog") == [("2000", "2010"), ("2010", "2020")]


def test_past_the_limit_there_are_no_uses_until_asked_for_and_then_nothing_is_trained(lettered, scratch, monkeypatch):
    needed, load = total(scratch, "USES", "letters"), {"name": "big", "corpus": letters()}
    monkeypatch.setattr(load_edges, "MOST_USES_EDGES", needed - 1)
    assert f"That takes {needed:,}, over the limit" in " ".join(scratch.load(**load, **PHRASED).notes)
    assert (total(scratch, "USES", "big"), has_counts(scratch, "big")) == (0, False)
    assert total(scratch, "COLLOCATES", "big") == total(scratch, "COLLOCATES", "letters") > 0
    hinted = scratch.cypher("MATCH (:Document {space: 'big'})-[used:USES]->() RETURN used")
    assert hinted.notes[0].startswith("There are no USES edges yet in big. Run its `lexfield load` again with")

    def cut_short(database, record, kind, blocks, advance):
        write(database, record, kind, [edges.Edges(*next(iter(blocks)))], advance)
        raise KeyboardInterrupt

    write, before = edges.write, counts(scratch)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(edges, "write", cut_short)
        scratch.load(**load, **PHRASED, counts=True)
    assert (counts(scratch), has_counts(scratch, "big")) == (before, False)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        # A process that is killed clears nothing away.
        patch.setattr(edges, "write", cut_short)
        patch.setattr(edges, "clear_unfinished", lambda *_: None)
        scratch.load(**load, **PHRASED, counts=True)
    assert not has_counts(scratch, "big")
    scratch.load(**load, **PHRASED)
    assert counts(scratch) == before
    assert scratch.load(**load, **PHRASED, counts=True).data()["spaces"][0]["status"] == "unchanged"
    assert (total(scratch, "USES", "big"), has_counts(scratch, "big")) == (needed, True)


def test_the_edges_go_with_their_space_and_a_users_own_are_named_first(lettered, scratch):
    before = counts(scratch)
    scratch.load(name="mine", corpus=letters(), **SMALL)
    loaded = counts(scratch)
    scratch.load(name="mine", corpus=letters(), **SMALL | {"dimensions": 9}, replace=True)
    assert counts(scratch) == loaded
    scratch.cypher(
        """MATCH (document:Document {space: 'mine'})-[used:USES]->(dog:Word {id: 'dog'})-[pair:COLLOCATES {rank: 1}]->()
        WITH * LIMIT 1 CREATE (document)-[:USES {count: 5}]->(dog), (dog)-[:NEXT]->(dog) SET pair.sure = true""",
        write=True,
    )
    refusal = refused("drop", "space", "mine")
    for loss in ("1 of your own USES", "1 of your own NEXT", "your property 'sure' on 1 COLLOCATES"):
        assert loss in refusal
    scratch.drop("space", "mine", yes=True)
    assert counts(scratch) == before
