"""The explorer in headless Chromium: each job, with the numbers that the command gives."""

import csv
import shlex
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from lexfield.loaders.lists.reviews import read_review
from lexfield.store.cache import forget
from tests.support import WORDS, cli, cli_json, toy_documents, toy_vectors

pytestmark = pytest.mark.slow
PATIENCE = 90_000
MARKUP = "<img src=x onerror=alert(1)>"
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def visit(chromium, explorer):
    """Open views in tabs of one window, and fail on any script error, breach of the policy or outside request."""
    context, trouble = chromium.new_context(viewport={"width": 1280, "height": 800}), []
    context.set_default_timeout(PATIENCE)
    context.on("console", lambda message: "status of 422" in message.text or trouble.append(message.text))
    context.on("weberror", lambda failure: trouble.append(failure.error))
    context.on("dialog", trouble.append)
    context.on("request", lambda request: request.url.startswith(explorer.origin) or trouble.append(request.url))

    def visit(**state):
        page = context.new_page()
        page.goto(f"{explorer.address}&{urlencode({'space': 'toy'} | state)}")
        page.wait_for_selector("#result[aria-busy=false]", state="attached")
        return page

    yield visit
    context.close()
    assert trouble == []


@pytest.fixture(scope="module")
def books(graph, tmp_path_factory):
    """One corpus, as a space and as a series. From 1910 on, a lamp stands by the dog."""
    path = tmp_path_factory.mktemp("books") / "books.csv"
    rows = [["author", "era", "year", "text"]]
    for number in range(32):
        late, text = number % 2, " ".join(toy_documents(number, 40))
        era = ("early", f"late {MARKUP}")[late]
        rows.append([f"<b>{number}", era, 1900 + 10 * late, text.replace(" dog ", " dog lamp ") if late else text])
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    small = {"corpus": path, "text_column": "text", "dimensions": 10, "neighbours": 8, "replace": True}
    graph.load(name="shelf", **small)
    graph.load(series="shelves", period_column="year", **small)
    yield
    for name in ("shelf", "shelves/1900", "shelves/1910"):
        graph.drop("space", name, yes=True)


def titled(page, title):
    expect(page.locator("#result[aria-busy=false] h1")).to_have_text(title)


def summary(page):
    return page.locator(".summary p").all_inner_texts()


def cells(rows):
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")


def test_a_field_by_keyboard_alone_with_completion_back_and_reload(graph, visit):
    page = visit()
    expect(page.locator(".invitation a")).to_have_count(4)
    page.keyboard.type("jury laws")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(["lawsuit"])
    for key in ("ArrowDown", "Enter", "Enter"):
        page.keyboard.press(key)
    titled(page, "Field of jury, lawsuit in toy")
    field = graph.field("jury lawsuit", space="toy", show=100)
    assert summary(page) == field.summary()
    rows = [
        [row.locator("dt span").first.inner_text(), ", ".join(row.locator("a").all_inner_texts())]
        for row in page.locator(".links > div").all()
    ]
    assert rows == [row for table in field.screen() for row in table.texts()]
    assert set(field.edges["source"]) <= set(page.locator(".map text").all_text_contents())
    assert "token" not in page.url

    while not page.evaluate("document.activeElement.matches('.word')"):
        page.keyboard.press("Tab")
    first = rows[0][1].split(", ")[0]
    page.keyboard.press("Enter")
    expect(page.locator("#evidence[aria-busy=false] h2")).to_have_text(first)
    page.reload()
    expect(page.locator("#evidence[aria-busy=false] h2")).to_have_text(first)
    page.keyboard.press("Escape")
    expect(page.locator(f".word[data-word={first}]")).to_be_focused()
    page.get_by_text("Published measures").click()
    expect(page.locator(".measures p")).to_have_text(field.closing()[0])
    for _ in range(3):
        page.go_back()
    titled(page, "Which words go with these?")
    expect(page.get_by_role("combobox", name="Seeds")).to_have_value("")


def test_a_click_changes_a_seeds_senses(graph, visit):
    page = visit(seeds="jury court")
    chosen = [sense.name for sense in graph.field("jury court", space="toy").seeds[1].chosen]
    page.get_by_role("button", name="Senses of court").click()
    expect(page.get_by_role("checkbox")).to_have_count(len(graph.senses("court")))
    assert page.locator("input:checked").evaluate_all("boxes => boxes.map(box => box.value)") == chosen
    page.locator("input[value='court.n.04']").click()
    pinned = ["jury", *sorted([*chosen, "court.n.04"])]
    expect(page.locator(".summary p")).to_have_text(graph.field(pinned, space="toy").summary())
    expect(page.locator("input[value='court.n.04']")).to_be_focused()
    expect(page.get_by_role("combobox", name="Seeds")).to_have_value(" ".join(pinned))
    page.get_by_role("button", name="Unpin court").click()
    expect(page.get_by_role("combobox", name="Seeds")).to_have_value("jury court")


def test_a_misspelt_seed_gets_its_suggestions_in_place(visit):
    page = visit(seeds="jury lawwyer")
    page.get_by_role("button", name="lawwyer → lawyer").click()
    titled(page, "Field of jury, lawyer in toy")
    page.go_back()
    page.get_by_role("button", name="Skip what is missing").click()
    titled(page, "Field of jury in toy")


def test_a_misspelt_member_gets_its_suggestions_in_place(visit):
    page = visit(view="list", members="Jury Lawwyer")
    page.get_by_role("button", name="lawwyer → lawyer").click()
    expect(page.get_by_role("combobox", name="Members")).to_have_value("Jury lawyer")
    expect(page.get_by_role("list", name="Candidates")).to_be_visible()


def test_a_slow_answer_shows_progress_and_never_replaces_a_newer_one(visit):
    page, held = visit(), []
    page.route(
        "**/view/field", lambda route: held.append(route) if "dog" in route.request.post_data else route.continue_()
    )
    for seeds in ("dog cat", "apple pear"):
        page.get_by_role("combobox", name="Seeds").fill(seeds)
        page.keyboard.press("Enter")
    titled(page, "Field of apple, pear in toy")
    expect(page.locator("#progress")).to_be_visible()
    held[0].continue_()
    expect(page.locator("#progress")).to_be_hidden()
    assert page.locator("h1").inner_text() == "Field of apple, pear in toy"


def test_a_words_evidence_has_its_link_paths_definition_and_cited_lines(graph, books, visit):
    page = visit(seeds="jury court", space="shelf")
    page.locator(".links").get_by_role("link", name="judge").click()
    panel, found = page.locator("#evidence[aria-busy=false]"), graph.explain("jury court", word="judge", space="shelf")
    expect(panel.locator(".link")).to_have_text(found.link_evidence)
    text = " ".join(panel.text_content().split())
    assert f"judge ranks {found.embedding_rank} in shelf and {found.wordnet_rank} in WordNet" in text
    assert found.corpus.spread.describe() in text
    assert graph.senses("judge")["judge.n.01"] in text
    assert all(f"{share:.1%}" in text for share in found.shares["embedding_share"])
    assert all(step in panel.locator(".path").first.inner_text() for step in found.wordnet_path["target"])
    assert len(found.lines) == panel.locator("blockquote").count() > 0
    for line, quote in zip(found.corpus.lines, panel.locator("blockquote").all_text_contents(), strict=True):
        assert line.text in quote
        assert f"{line.document}, word {line.position}" in quote
        assert f"author {line.metadata['author']}" in quote
    expect(panel.get_by_role("link", name="Neo4j Browser")).to_have_attribute(
        "href", graph.browser_at("judge", "shelf").url
    )
    panel.get_by_role("link", name="Add as a seed").click()
    titled(page, "Field of jury, court, judge in shelf")


@pytest.mark.parametrize("targets", ["", "lion wolf judge lawyer"])
def test_a_contrast_has_the_commands_words_and_numbers(graph, visit, targets):
    page = visit(view="contrast", seeds="dog cat", versus="jury court", targets=targets)
    contrast = graph.contrast("dog cat", versus="jury court", targets=targets.split() or None, space="toy")
    assert summary(page) == contrast.summary()
    printed = contrast.screen()[0].texts()
    for side, table in enumerate(page.locator(".sides tbody").all()):
        shown = [[word, *numbers] for word, _, *numbers in cells(table.locator("tr"))]
        assert shown == [row[3 * side : 3 * side + 3] for row in printed if row[3 * side]]
    page.locator(".sides table").last.locator("a").first.click()
    expect(page.locator("#evidence .shares td:first-child")).to_have_text(["jury", "court"])


def test_groups_by_a_chosen_column_and_the_timeline(graph, books, visit):
    page = visit(view="groups", seeds="dog", space="shelf")
    page.get_by_role("combobox", name="By").select_option(label="era (2)")
    titled(page, "Company of dog in shelf, by era")
    groups = graph.groups("dog", space="shelf", by="era")
    assert summary(page) == groups.summary()
    rows, first = cells(page.locator(".effects tbody tr")), groups.words.iloc[0]
    assert [row[0] for row in rows] == groups.differing
    assert (rows[0][:2], rows[0][3]) == (["lamp", first["group"]], f"{first['effect']:+.2f}")
    assert MARKUP in page.locator("aside").inner_text()
    assert page.locator("main img, main b").count() == 0

    page = visit(view="timeline", seeds="dog", series="shelves", words="lamp cat")
    timeline = graph.timeline("dog", series="shelves", words="lamp cat")
    assert summary(page) == timeline.summary()
    assert [cells(body.locator("tr")) for body in page.locator("tbody").all()] == [t.texts() for t in timeline.screen()]
    assert page.locator(".series").count() == 2
    page.get_by_role("link", name="lamp").click()
    expect(page.locator("#evidence")).to_contain_text(f"in shelves/{timeline.ranks.loc['lamp'].idxmin()}")


def test_two_tabs_answer_one_review_and_the_command_learns_from_it(graph, visit, review_folder):
    one, other = (visit(view="list", members="dog cat") for _ in range(2))
    words = graph.classes.expand("dog cat", space="toy").candidates["word"].tolist()
    assert one.locator(".candidates .word").all_inner_texts() == words
    for _ in range(4):
        other.keyboard.press("ArrowDown")
    for key, other_key in zip("ynyyu", "nyuyn", strict=True):
        one.keyboard.press(key)
        other.keyboard.press(other_key)
    for page, counts in ((one, "2 yes and 1 no"), (other, "1 yes and 2 no")):
        expect(page.locator("aside [role=status]")).to_have_text(f"Saved in dog-review.csv: {counts}, of these 30.")
    expected = dict(zip(words[:3] + words[4:7], [True, False, True, False, True, False], strict=True))
    review = review_folder / "dog-review.csv"
    assert read_review(review).answers() == expected
    grown = cli_json("classes", "expand", "dog", "cat", "--space", "toy", "--review", review)
    assert set(grown["members"]) == {"dog", "cat", *filter(expected.get, expected)}
    one.keyboard.press("m")
    expect(one.locator(".candidates .word")).to_have_text([row["word"] for row in grown["candidates"]])


def test_an_answer_that_could_not_be_saved_says_so(visit, review_folder):
    page = visit(view="list", members="apple pear")
    (review_folder / "apple-review.csv").write_text("something,else\n1,2\n")
    page.keyboard.press("y")
    expect(page.locator(".candidates li").first).to_contain_text("Not saved")
    assert page.locator("[aria-pressed=true]").count() == 0


def test_the_atlas_waits_to_be_asked_for_and_leads_from_a_theme_to_its_fields(scratch, visit):
    space = scratch._library.space("minilm")
    scratch.load(name="part", vectors=space.vectors[::20], words=space.texts[::20], neighbours=8)
    forget(scratch._library.space_record("part").fingerprint)
    page = visit(view="atlas", space="part")
    page.get_by_role("link", name="The atlas of part").click()
    titled(page, "Atlas of part")
    atlas = scratch.atlas(space="part")
    assert summary(page) == atlas.summary()
    assert [row[2] for row in cells(page.locator(".by-link tr"))] == [f"{share:.1%}" for share in atlas.links.values()]
    page, theme = visit(view="atlas", space="part"), atlas.themes.iloc[0]
    assert page.locator("pre").first.text_content() == "lexfield atlas --space part"
    page.get_by_role("link", name=theme["name"]).click()
    titled(page, f"Field of {theme['name']} in part")
    page.go_back()
    page.locator(".themes dd a").nth(1).click()
    titled(page, f"Field of {theme['words'][1]} in part")


def test_a_view_can_be_taken_away_as_files_a_command_and_a_step(graph, visit, tmp_path):
    page, files = visit(seeds="dog cat"), {}
    page.get_by_text("Take away").click()
    for name in ("CSV", "Figure (SVG)", "Figure (PNG)", "Report"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        files[download.value.suggested_filename.removeprefix("field-of-dog-cat-in-toy.")] = (
            download.value.path().read_bytes()
        )
    command, step = page.locator("pre").all_inner_texts()
    printed = cli(*shlex.split(command)[1:], "--format", "csv", "--report", tmp_path / "field.html").stdout
    assert files["csv"].decode() == printed
    assert files["html"] == (tmp_path / "field.html").read_bytes()
    assert files["png"].startswith(b"\x89PNG")
    assert b"Field of dog, cat in toy" in files["svg"]
    (tmp_path / "study.toml").write_text(f'{step}\nengine = "sparse"\n')
    assert graph.run(tmp_path / "study.toml", out=tmp_path / "out").failed == []
    assert (tmp_path / "out" / "field-1" / "words.csv").read_text(encoding="utf-8-sig") == printed


def test_words_and_names_stay_text_and_the_page_fits_a_narrow_window(scratch, visit):
    odd = ["<b>" + "x" * 60, "__proto__", "constructor"]
    words = [WORDS[0], *odd, *WORDS[4:]]
    scratch.load(name=MARKUP, vectors=toy_vectors(), words=words, vocabulary=words, neighbours=8)
    for state in ({"seeds": "dog", "word": odd[0]}, {"view": "list", "members": f"dog {odd[0]}", "review": "odd.csv"}):
        page = visit(space=MARKUP, **state)
        page.set_viewport_size({"width": 360, "height": 700})
        assert MARKUP in page.locator("h1").inner_text()
        assert odd[0] in page.locator("#result").inner_text()
        assert page.locator("main img, main b").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
