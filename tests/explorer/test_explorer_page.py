"""The explorer in headless Chromium and Firefox: each job, with the numbers that the command gives."""

import csv
import os
import shlex
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from lexfield.explorer.page_wording import for_page
from lexfield.explorer.serving import serving
from lexfield.loaders.lists.word_lists import read_words
from lexfield.options.data_options import ExploreOptions
from lexfield.store.cache import forget
from tests.explorer.pages import MARKUP, box, cells, in_one_browser, layout_faults, summary, titled
from tests.explorer.proxy import proxy
from tests.support import PATIENCE, ROOT, WORDS, cli, toy_documents, toy_vectors

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def books(graph, tmp_path_factory):
    """One corpus, as a space and as a series. From 1910 on, a lamp stands by the dog."""
    path = tmp_path_factory.mktemp("books") / "books.csv"
    rows = [["author", "era", "year", "shelf", "text"]]
    for number in range(32):
        late, text = number % 2, " ".join(toy_documents(number, 40))
        era = ("early", f"late {MARKUP}")[late]
        text = text.replace(" dog ", " dog lamp ").replace(" fox ", " lantern ") if late else text
        rows.append([f"<b>{number}", era, 1900 + 10 * late, "ab"[number // 2 % 2], text])
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    small = {"corpus": path, "text_column": "text", "dimensions": 10, "neighbours": 8, "replace": True}
    graph.load(name="shelf", **small)
    graph.load(series="shelves", period_column="year", **small)
    yield
    for name in ("shelf", "shelves/1900", "shelves/1910"):
        graph.drop("space", name, yes=True)


def test_a_field_by_keyboard_alone_with_completion_back_and_reload(graph, visit):
    page = visit()
    expect(page.locator(".invitation a")).to_have_count(4)
    page.keyboard.type("jury laws")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(["lawsuit"])
    for key in ("ArrowDown", "Enter", "Enter"):
        page.keyboard.press(key)
    titled(page, "Field of jury, lawsuit in toy")
    field = graph.field("jury lawsuit", space="toy", show=100)
    assert summary(page) == [for_page(line, {}) for line in field.summary()]
    rows = [
        [row.locator("dt span").first.inner_text(), ", ".join(row.locator("a").all_inner_texts())]
        for row in page.locator(".links > div").all()
    ]
    assert rows == [row for table in field.screen() for row in table.texts()]
    expect(page.locator(".map text")).to_have_text(field.map.points["word"].tolist())
    drawn = page.locator(".map text").evaluate_all("labels => labels.map(label => label.getBoundingClientRect())")
    assert np.corrcoef([label["x"] for label in drawn], field.map.points["x"])[0, 1] > 0.9
    assert np.corrcoef([label["y"] for label in drawn], field.map.points["y"])[0, 1] < -0.9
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
    expect(page.locator("p.measures")).to_have_text(field.closing()[0])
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
    expect(page.locator(".summary p")).to_have_text(
        [for_page(line, {}) for line in graph.field(pinned, space="toy").summary()]
    )
    expect(page.locator("input[value='court.n.04']")).to_be_focused()
    expect(page.get_by_role("combobox", name="Seeds")).to_have_value(" ".join(pinned))
    page.get_by_role("button", name="Unpin court").click()
    expect(page.get_by_role("combobox", name="Seeds")).to_have_value("jury court")


def test_a_misspelt_seed_gets_its_suggestions_in_place(visit):
    page = visit(seeds="jury lawwyer")
    page.get_by_role("button", name="lawwyer → lawyer").click()
    titled(page, "Field of jury, lawyer in toy")
    page.go_back()
    expect(page.locator("#problem")).to_contain_text("“Skip what is missing”")
    assert "--" not in page.locator("#problem").inner_text()
    page.get_by_role("button", name="Skip what is missing").click()
    titled(page, "Field of jury in toy")


def test_a_seed_keeps_a_sense_and_is_unpinned_to_what_was_typed(visit):
    page = visit(seeds="will-n estate", space="minilm")
    expect(page.get_by_text("A sense changes only the dictionary's side")).to_be_visible()
    page.get_by_role("button", name="Senses of will").click()
    page.locator(".senses input:not(:checked)").first.click()
    page.get_by_role("button", name="Unpin will").click()
    expect(box(page, "seeds")).to_have_value("will-n estate")

    visit(page, seeds="will.n.03 estate", space="minilm")
    page.get_by_role("button", name="Senses of will").click()
    page.locator("input:checked").click()
    expect(page.get_by_text("A seed needs a sense")).to_be_visible()
    expect(page.locator("input:checked")).to_have_count(1)
    page.get_by_role("button", name="Unpin will").click()
    expect(box(page, "seeds")).to_have_value("will-n estate")
    titled(page, "Field of will, estate in minilm")


def test_a_quoted_phrase_is_one_seed_and_other_readings_are_shown(graph, visit):
    page = visit(seeds='"ice cream" pies', space="minilm")
    field = graph.field(["ice cream", "pies"], space="minilm")
    titled(page, field.title)
    page.get_by_text("Words read otherwise than typed (1)").click()
    expect(page.locator(".read-as li")).to_have_text([f"pies → pie ({field.read_as[0].why})"])
    word = page.locator(".links .word").first.inner_text()
    page.locator(".links .word").first.click()
    page.get_by_role("link", name="Add as a seed").click()
    expect(box(page, "seeds")).to_have_value(f"ice cream, pies, {word}")


def test_a_shortened_list_opens(visit):
    page = visit(view="contrast", seeds=" ".join(WORDS[:30]), versus=WORDS[40])
    page.get_by_role("button", name="and 6 more").click()
    assert all(word in " ".join(summary(page)) for word in WORDS[:30])


def test_slow_answers_show_progress_and_neither_hold_up_nor_replace_a_newer_one(visit):
    page, held = visit(), []
    page.route("**/view/field", lambda route: held.append(route))
    box(page, "seeds").fill("dog cat")
    page.keyboard.press("Enter")
    expect(page.locator("#progress")).to_be_visible()
    box(page, "seeds").fill("apple pear")
    page.keyboard.press("Enter")
    while len(held) < 2:
        page.wait_for_timeout(20)
    held[1].continue_()
    titled(page, "Field of apple, pear in toy")
    # The first request was broken off, and no longer takes up one of the browser's connections.
    expect(page.locator("#progress")).to_be_hidden()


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


@pytest.mark.parametrize("targets", ["", " ".join(WORDS[2:15] + WORDS[17:])])
def test_a_contrast_has_the_commands_words_and_numbers(graph, visit, targets):
    page = visit(view="contrast", seeds="dog cat", versus="jury court", targets=targets)
    contrast = graph.contrast("dog cat", versus="jury court", targets=targets.split() or None, space="toy")
    assert summary(page) == contrast.summary()
    words = contrast.targets.words if targets else contrast.words
    if not targets:
        for rest in page.locator(".sides summary").all():
            rest.click()
    expect(page.locator(".sides tbody tr")).to_have_count(len(words))
    shown = {word: cosine for word, _, cosine, *_ in cells(page.locator(".sides tbody tr"))}
    assert shown == {row.word: f"{row.cosine_difference:+.2f}" for row in words.itertuples()}
    page.locator(".sides table").last.locator("a").first.click()
    expect(page.locator("#evidence .shares td:first-child")).to_have_text(["jury", "court"])


def test_a_target_that_is_not_ranked_has_its_own_evidence_and_not_that_of_another_word(scratch, visit):
    words = [*WORDS[:-2], "Lion", "Mary"]
    scratch.load(name="cased", vectors=toy_vectors(), words=words, vocabulary=WORDS[:-2], neighbours=8)
    page = visit(view="contrast", space="cased", seeds="dog", versus="jury", targets="Lion Mary")
    page.get_by_role("link", name="Lion").click()
    panel = page.locator("#evidence[aria-busy=false]")
    expect(panel).to_contain_text("Lion has a vector of its own")
    assert panel.locator(".note, .path, .finding").count() == 0


def test_a_view_is_found_as_it_was_left(visit):
    page = visit(view="contrast", seeds="dog", versus="jury", targets="lion judge")
    page.get_by_role("link", name="Field", exact=True).click()
    titled(page, "Field of dog in toy")
    box(page, "seeds").fill("cat")
    page.keyboard.press("Enter")
    titled(page, "Field of cat in toy")
    page.get_by_role("link", name="Contrast").click()
    titled(page, "cat against jury in toy")
    expect(box(page, "targets")).to_have_value("lion judge")


def follow_count(page, link):
    """Open a count's lines, check that there are so many, and come back."""
    uses, title = link.inner_text(), page.locator("h1").inner_text()
    link.click()
    expect(page.locator(".summary p").first).to_contain_text(f" {uses} use")
    expect(page.locator(".concordance blockquote")).to_have_count(min(int(uses.replace(",", "")), 50))
    page.go_back()
    titled(page, title)


def test_groups_have_the_commands_collocates_and_each_count_opens_its_lines(graph, books, visit):
    page = visit(view="groups", seeds="dog", space="shelf")
    page.get_by_role("combobox", name="By").select_option(label="era (2)")
    groups = graph.groups("dog", space="shelf", by="era")
    titled(page, groups.title)
    assert summary(page)[:2] == groups.summary()[:2]
    differing = page.get_by_role("region", name="Words that differ")
    rows, first = cells(differing.locator("tbody tr")), groups.words.iloc[0]
    assert differing.locator(".word").all_inner_texts() == groups.differing
    row = dict(zip(differing.locator("thead th").all_inner_texts(), rows[0], strict=True))
    assert groups.differing[0] == "lamp"
    assert all(row[group] == f"{uses:,}" for group, uses in first["group_uses"].items())
    assert (row["p"], first["p_adjusted"] < 0.001) == ("< 0.001", True)
    assert MARKUP in page.locator("aside").inner_text()
    assert page.locator("main img, main b").count() == 0
    assert "--" not in page.locator("#result").inner_text()
    assert layout_faults(page) == {}
    for link in (differing.locator(".count").first, page.locator("aside .count").last):
        follow_count(page, link)

    page.get_by_role("link", name="Leave out dog lamp").click()
    page.get_by_role("combobox", name="Hold still").select_option("shelf")
    without = graph.groups("dog", space="shelf", by="era", except_="dog lamp", control="shelf")
    expect(page.locator(".summary p").first).to_have_text(without.summary()[0])


def test_collocates_are_the_commands_and_each_count_opens_its_lines(graph, books, visit):
    page, found = visit(view="collocates", seeds="dog", space="shelf"), graph.collocates("dog", space="shelf")
    titled(page, found.title)
    assert summary(page)[0] == found.summary()[0]
    shown = page.locator("#result tbody .word").all_inner_texts()
    assert shown == found.words["word"].tolist()[: len(shown)] != []
    assert layout_faults(page) == {}
    for link in (page.locator("#result tbody .count").first, page.locator("#result .count").last):
        follow_count(page, link)
    page.locator("#result tbody .word").first.click()
    expect(page.locator("#evidence[aria-busy=false] blockquote").first).to_contain_text(shown[0])


def test_a_corpus_with_no_useful_column_says_so(scratch, visit, tmp_path):
    (tmp_path / "plain.txt").write_text("\n".join(toy_documents(0)))
    scratch.load(name="plain", corpus=tmp_path / "plain.txt", dimensions=10, neighbours=8)
    page = visit(view="groups", seeds="dog", space="plain")
    expect(page.locator(".invitation")).to_contain_text("No column of metadata tells the documents of plain apart")


def test_the_timeline_counts_words_and_explains_them_from_the_seeds_that_it_ranked(graph, books, visit):
    page = visit(view="timeline", seeds="dog lantern", series="shelves", words="lamp cat xyzzy")
    page.get_by_role("button", name="Drop xyzzy").click()
    timeline = graph.timeline("dog lantern", series="shelves", words="lamp cat", no_noise_floor=True)
    titled(page, timeline.title)
    assert summary(page)[:2] == timeline.summary()[:2]
    followed = page.get_by_role("region", name="Words followed")
    counts = [[word, *(f"{uses:,}" for uses in own)] for word, own in timeline.counts.iterrows()]
    assert cells(followed.locator("tbody tr")) == counts
    expect(page.locator(".series")).to_have_count(2)
    assert layout_faults(page) == {}
    follow_count(page, followed.locator(".count").last)
    assert timeline.dropped_seeds == ["lantern"]
    followed.get_by_role("link", name="lamp").click()
    panel = page.locator("#evidence[aria-busy=false]")
    expect(panel).to_contain_text("Likeliest path in shelves/1910")
    assert "lexfield explain dog --" in panel.locator("pre").first.text_content()
    assert "ranks" not in panel.inner_text()


def test_changes_wait_to_be_asked_for_and_count_what_lines_finds(graph, books, visit):
    page = visit(view="changes", series="shelves", words="dog jury")
    page.get_by_role("button", name="Compare").click()
    changes = graph.changes(series="shelves", words=["dog", "jury"])
    titled(page, changes.title)
    assert summary(page) == changes.summary()
    shown = [row[2] for row in cells(page.locator("#result tbody tr"))]
    assert shown == [row[1] for row in changes.brief("changed", changes.words).texts()]
    assert layout_faults(page) == {}
    follow_count(page, page.locator("#result .count").first)
    page.locator("#result").get_by_role("link", name="dog").click()
    follow_count(page, page.locator("#evidence tr", has_text="lamp").locator(".count").last)


def test_the_concordance_has_the_commands_filters_and_whole_sources(graph, books, visit):
    page = visit(view="lines", words="dog", near="cat", series="shelves", except_="dog lamp")
    box(page, "where").fill("shelf=a; author!=<b>0")
    page.keyboard.press("Enter")
    found = graph.lines(
        "dog", near="cat", series="shelves", except_="dog lamp", where=["shelf=a", "author!=<b>0"], show=50
    )
    titled(page, found.title)
    quoted = page.locator(".concordance blockquote").all_text_contents()
    assert len(quoted) == len(found.found) > 0
    for line, quote in zip(found.found, quoted, strict=True):
        assert line.text in quote
        assert f"author {line.metadata['author']}" in quote
    assert layout_faults(page) == {}
    follow_count(page, page.locator("aside .count").first)


def test_a_dimension_has_intervals_in_a_corpus_and_trends_in_a_series(graph, books, visit):
    asked = {"seeds": "dog cat", "versus": "jury court", "targets": "lion judge apple"}
    page, contrast = visit(view="contrast", space="shelf", **asked), graph.contrast(space="shelf", **asked)
    shown = {word: rest for word, _, _, *rest in cells(page.locator(".sides tbody tr"))}
    targets = contrast.targets.words.to_dict("records")
    assert shown == {row["word"]: [f"{row['low']:+.2f} to {row['high']:+.2f}", f"{row['count']:,}"] for row in targets}
    leaning = [row["word"] for row in targets if row["side"] == "seeds"]
    assert page.locator(".sides > div").first.locator(".word").all_inner_texts() == leaning != []
    assert layout_faults(page) == {}
    follow_count(page, page.locator(".sides .count").first)

    page.get_by_role("combobox", name="Space").select_option("shelves (all periods)")
    series = graph.contrast(series="shelves", **asked)
    titled(page, series.title)
    changes = [row[2] for row in cells(page.locator("#result tbody tr"))]
    assert changes == [row[1] for row in series.brief("trends").texts()]
    assert layout_faults(page) == {}
    page.locator("#result .word").first.click()
    follow_count(page, page.locator("#evidence .count").last)


@in_one_browser
def test_the_neo4j_browser_link_logs_in_and_draws_the_word(graph, browser, visit):
    link = visit(seeds="dog", word="cat").get_by_role("link", name="Neo4j Browser").get_attribute("href")
    login = graph.browser(no_open=True)
    with browser.new_context() as context:
        # Neo4j Browser would look for news and fonts on other hosts.
        context.route(lambda url: urlsplit(url).netloc != urlsplit(login.url).netloc, lambda route: route.abort())
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.goto(link)
        page.locator("input[type=password]").fill(login.password or os.environ["NEO4J_PASSWORD"])
        page.keyboard.press("Enter")
        expect(page.get_by_text("You are connected")).to_be_visible()
        page.get_by_test_id("editor-Run").click()
        # The word, its eight neighbours, its noun and its verb, and their senses.
        expect(page.locator("svg g.node")).to_have_count(1 + 8 + 2 + len(graph.senses("cat")))


@in_one_browser
def test_the_atlas_waits_to_be_asked_for_and_leads_from_a_theme_to_its_fields(scratch, visit):
    space = scratch._library.space("minilm")
    scratch.load(name="part", vectors=space.vectors[::20], words=space.texts[::20], neighbours=8)
    forget(scratch._library.space_record("part").fingerprint)
    page = visit(view="atlas", space="part")
    page.get_by_role("link", name="The atlas of part").click()
    titled(page, "Atlas of part")
    atlas = scratch.atlas(space="part")
    assert summary(page) == atlas.summary()
    assert [row[2] for row in cells(page.locator(".by-link tbody tr"))] == [
        f"{share:.1%}" for share in atlas.links.values()
    ]
    page, theme = visit(view="atlas", space="part"), atlas.themes.iloc[0]
    assert page.locator("pre").first.text_content() == "lexfield atlas --space part"
    pair = atlas.associations.iloc[0]
    expect(page.locator(".pairs a").first).to_have_text(f"{pair['word']} \u2013 {pair['other']}")
    page.locator(".pairs summary").click()
    page.get_by_role("link", name=theme["name"]).scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    page.get_by_role("link", name=theme["name"]).click()
    titled(page, f"Field of {theme['name']} in part")
    page.go_back()
    expect(page.locator(".pairs details")).to_have_attribute("open", "")
    expect(page.get_by_role("link", name=theme["name"])).to_be_in_viewport()
    assert page.evaluate("scrollY") == top > 0
    assert layout_faults(page) == {}
    page.locator(".themes dd a").nth(1).click()
    titled(page, f"Field of {theme['words'][1]} in part")


@in_one_browser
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
    page.get_by_label("Table").select_option("senses")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save this table").click()
    assert download.value.suggested_filename == "field-of-dog-cat-in-toy-senses.csv"
    assert download.value.path().read_text() == cli(*shlex.split(command)[1:], "--table", "senses").stdout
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
        assert MARKUP in page.locator("h1").inner_text()
        assert odd[0] in page.locator("main").inner_text()
        assert page.locator("main img, main b").count() == 0
        assert layout_faults(page) == {}


def test_evidence_fits_every_width_and_opens_at_its_title(books, visit):
    page = visit(seeds="jury court", space="shelf", word="judge")
    expect(page.locator("#evidence[aria-busy=false] cite").first).to_be_visible()
    assert layout_faults(page) == {}
    for width, word in ((1280, "law"), (320, "lawyer")):
        page.set_viewport_size({"width": width, "height": 500})
        page.locator("#evidence .take-away").scroll_into_view_if_needed()
        page.locator(f".links [data-word={word}]").evaluate("link => link.click()")
        expect(page.locator("#evidence[aria-busy=false] h2")).to_have_text(word)
        expect(page.locator("#evidence h2")).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Field").click()
    page.get_by_role("link", name="Contrast").click()
    titled(page, "What sets these apart from those?")


@pytest.mark.parametrize("prefix", ["", "/user/ann/proxy/7470"])
def test_the_page_works_through_a_forwarded_port_and_behind_a_hubs_proxy(toy, window, tmp_path, prefix):
    with proxy() as front:
        outside = f"http://127.0.0.1:{front.server_port}{prefix}/"
        with serving(ExploreOptions(port=0, folder=tmp_path, proxy_url=outside if prefix else None)) as explorer:
            front.upstream, front.prefix = int(explorer.origin.rpartition(":")[2]), prefix
            page = window.new_page()
            page.goto(f"{outside}?{explorer.address.partition('?')[2]}&view=list&space=toy&members=dog")
            page.locator(".deck li").first.get_by_role("button", name="Yes").click()
            expect(page.locator(".tools")).to_contain_text("1 yes and 0 no.")
            page.get_by_role("link", name="Field", exact=True).click()
            page.reload()
            titled(page, "Field of dog in toy")
            assert page.url.startswith(f"{outside}?")
            assert "token" not in page.url
            page.close()


def paste(page, name, text):
    """Copy text from a box of many lines, as from an editor, and paste it into one of the page's."""
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").fill(text)
    page.locator("textarea").select_text()
    page.keyboard.press("Control+c")
    page.locator("textarea").evaluate("area => area.remove()")
    box(page, name).focus()
    page.keyboard.press("Control+v")


def test_a_pasted_list_keeps_its_entries_apart_even_if_enter_comes_at_once(visit):
    page = visit(view="contrast", seeds="apple", versus="jury")
    occupations = ROOT / "examples" / "occupations.txt"
    paste(page, "targets", occupations.read_text() + "police officer\ndog\n")
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_contain_text("police officer")
    expected = ", ".join([*read_words(occupations), "police officer", "dog"])
    assert page.evaluate("new URLSearchParams(location.search).get('targets')") == expected


def test_the_page_says_how_a_pasted_table_was_read_or_why_it_was_not(visit):
    page = visit(view="field")
    paste(page, "seeds", "dog, cat\nfox, hen, cow")
    expect(page.locator("#problem")).to_contain_text("Nothing was pasted")
    expect(box(page, "seeds")).to_have_value("")
    paste(page, "seeds", "count\tword\n3\tdog\n4\tcat")
    expect(box(page, "seeds")).to_have_value("dog, cat")
    expect(page.locator("form .note")).to_contain_text("line 1 is the header")
    expect(page.locator("#problem")).to_be_empty()
    assert layout_faults(page) == {}
