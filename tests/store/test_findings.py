"""A result is saved as a Finding, with an edge for each row that names a word."""

import json

import pytest

from lexfield.errors import InputError
from tests.store.conftest import SMALL, letters
from tests.support import counts, refused

QUESTIONS = {
    "groups": {
        "seeds": "dog",
        "space": "letters",
        "by": "year",
        "split": "2020",
        "unit": "document",
        "permutations": 200,
    },
    "timeline": {"seeds": "dog", "series": "years", "top": 10, "permutations": 200},
    "changes": {"series": "years", "words": "dog cat pear", "permutations": 200},
    "contrast": {"seeds": "dog cat", "versus": "jury law", "targets": "horse trial", "space": "letters"},
}


def named(graph, name):
    query = "MATCH (:Finding {name: $name})-[names:NAMES]->(word) RETURN word.id AS id, word.space AS space, names"
    return [row["names"] | {"id": row["id"], "space": row["space"]} for row in graph.cypher(query, {"name": name})]


@pytest.mark.parametrize("command", QUESTIONS)
def test_a_finding_holds_its_results_rows_and_leaves_no_trace(lettered, command):
    before = counts(lettered)
    result = getattr(lettered, command)(**QUESTIONS[command], save="found")
    ((finding,),) = lettered.cypher("MATCH (finding:Finding {name: 'found'}) RETURN finding").rows
    assert (finding["command"], finding["unlinked"]) == (command, [])
    assert result.summary()[0] in finding["summary"]
    assert json.loads(finding["settings"]).get("series") == finding.get("series") == QUESTIONS[command].get("series")
    edges = named(lettered, "found")
    tables = {edge["role"] for edge in edges} - {"seeds", "versus"}
    assert tables
    for role in tables:
        words = result.table_named(role).frame["word"]
        assert sorted(edge["id"] for edge in edges if edge["role"] == role) == sorted(words)
    assert all(edge["space"] == f"years/{edge['period']}" for edge in edges if "period" in edge)
    assert "left as it is" in getattr(lettered, command)(**QUESTIONS[command], save="found").notes[-1]
    assert lettered.drop("finding", "found").findings == ["found"]
    assert counts(lettered) == before


def test_a_finding_is_listed_and_guarded_as_a_field_is(lettered, scratch):
    scratch.load(name="mine", corpus=letters(), **SMALL)
    question = QUESTIONS["groups"] | {"space": "mine", "save": "lamps"}
    result = scratch.groups(**question)
    assert scratch.cypher("MATCH (f:Finding {name: 'lamps'}) RETURN f.p_value, f.size").rows == [
        [result.data()["p_value"], result.data()["size"]]
    ]
    (lamp,) = (edge for edge in named(scratch, "lamps") if (edge["role"], edge["id"]) == ("differing", "lamp"))
    assert "2020" in lamp["group"]
    assert scratch.spaces().table.set_index("name")["findings"]["mine"] == ["lamps"]
    with pytest.raises(InputError, match="replace"):
        scratch.groups(**question | {"seeds": "cat"})
    scratch.cypher("MATCH (finding:Finding {name: 'lamps'}) SET finding.remark = 'mine'", write=True)
    with pytest.raises(InputError, match="your property 'remark'"):
        scratch.groups(**question | {"seeds": "cat"}, replace=True)
    scratch.groups(**question | {"seeds": "cat"}, replace=True, yes=True)
    assert [edge["id"] for edge in named(scratch, "lamps") if edge["role"] == "seeds"] == ["cat"]
    assert "the saved finding 'lamps'" in refused("drop", "space", "mine")
    assert scratch.drop("space", "mine", yes=True).findings == ["lamps"]
    assert len(scratch.cypher("MATCH (finding:Finding {name: 'lamps'}) RETURN finding")) == 0
