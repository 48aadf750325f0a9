"""Reports and Neo4j Browser, in headless Chromium."""

import csv
import io
from contextlib import contextmanager

import pytest

from tests.support import WORDS, cli, refused, toy_vectors


def expect(*target):
    """Import Playwright only in the slow tests, since the quick ones run without it."""
    from playwright import sync_api

    return sync_api.expect(*target)


@contextmanager
def opened(chromium, path, **settings):
    """Open a report offline, and fail on any console message, script error or request."""
    page, trouble = chromium.new_page(offline=True, **settings), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda event: trouble.append(event))
    page.on("dialog", lambda event: trouble.append(event))
    page.on("request", lambda request: request.url.startswith(("data:", path.as_uri())) or trouble.append(request.url))
    page.goto(path.as_uri())
    yield page
    page.close()
    assert trouble == []


@pytest.fixture(scope="module")
def report(graph, tmp_path_factory):
    field = graph.field("jury court judge law")
    path = tmp_path_factory.mktemp("report") / "field.html"
    field.report(path)
    return field, path


@pytest.mark.slow
def test_a_report_opens_on_its_summary_and_ends_with_its_methods(chromium, report):
    with opened(chromium, report[1]) as page:
        assert "nearest words" in page.locator("section > *").first.inner_text()
        assert "personalized PageRank" in page.locator(".methods").inner_text()
        assert page.locator("figure svg").count() == 3


@pytest.mark.slow
def test_tables_sort_by_number_and_search_every_row(chromium, report):
    field, path = report
    with opened(chromium, path) as page:
        table = page.locator(".listing", has_text="Every word")
        first = table.locator("tbody tr td").first
        by_wordnet = field.words.sort_values("wordnet_rank")["word"]
        for expected in (by_wordnet.iloc[0], by_wordnet.iloc[-1]):
            table.get_by_role("button", name="WordNet rank", exact=True).click()
            assert first.inner_text() == expected
        table.get_by_role("button", name="Show more").click()
        assert table.locator("tbody tr").count() == 100
        table.get_by_role("searchbox").fill("Banana")
        assert first.inner_text() == "banana"


@pytest.mark.slow
def test_pointing_at_the_rank_plot_names_the_word_drawn_there(chromium, report):
    field, path = report
    with opened(chromium, path, viewport={"width": 1200, "height": 1400}) as page:
        plot = page.locator("figure svg").nth(1)
        plot.scroll_into_view_if_needed()
        page.wait_for_timeout(100)
        marker = plot.locator('g[id^="PathCollection"] use').first.bounding_box()
        page.mouse.move(marker["x"] + marker["width"] / 2, marker["y"] + marker["height"] / 2)
        assert page.locator("#tip").inner_text().startswith(f"{field.high_in_both[0]}: ")


@pytest.mark.slow
def test_a_report_fits_a_phone_and_a_printed_page(chromium, report):
    overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    with opened(chromium, report[1], viewport={"width": 360, "height": 700}) as page:
        assert page.evaluate(overflow) == 0
        assert page.locator(".plot svg").first.bounding_box()["width"] <= 360
        page.set_viewport_size({"width": 718, "height": 1000})
        page.emulate_media(media="print")
        assert page.evaluate(overflow) == 0
        assert not page.get_by_role("searchbox").first.is_visible()


@pytest.mark.slow
def test_users_text_stays_text_in_pages_figures_and_csv(chromium, scratch, tmp_path):
    name = "</script><img src=x onerror=alert(1)>$\\frac$"
    odd = ["=cmd()", "<b>$x^$", "_under", "</text><script>alert(1)</script>"]
    words = [WORDS[0], *odd, *WORDS[5:]]
    scratch.load(name=name, vectors=toy_vectors(), words=words, vocabulary=words, neighbours=8)
    for command in (["classes", "expand", "dog"], ["field", "dog", odd[1], "--skip-missing"], ["communities"]):
        assert cli(*command, "--space", name, "--report", tmp_path / "a.html").exit_code == 0
        with opened(chromium, tmp_path / "a.html") as page:
            assert name in page.locator("h1").inner_text()
            assert page.locator("img, b, svg script").count() == 0
            assert odd[1] in page.locator("main").inner_text()
    every = cli("classes", "expand", "dog", "--space", name, "--show", len(words), "--format", "csv")
    rows = csv.DictReader(io.StringIO(every.stdout))
    assert "'=cmd()" in [row["word"] for row in rows]


def test_a_report_replaces_only_a_report(graph, toy, tmp_path):
    (tmp_path / "thesis.html").write_text("<html>years of work</html>")
    assert "not a Lexfield report" in refused("stats", "--space", toy, "--report", tmp_path / "thesis.html")
    assert "Cannot use" in refused("stats", "--space", toy, "--report", tmp_path / "thesis.html" / "a.html")
    assert (tmp_path / "thesis.html").read_text() == "<html>years of work</html>"


@pytest.mark.slow
def test_browser_logs_in_opens_on_the_guide_and_runs_a_query_without_calling_out(chromium, graph, server):
    if not server.browser:
        pytest.skip("the guide is served only by the local server")
    login = graph.browser(no_open=True)
    page, sent = chromium.new_page(viewport={"width": 1300, "height": 900}), []
    # Anything that gets past the page's own policy is noted here, and goes no further.
    page.route(
        lambda url: not url.startswith("http://127.0.0.1:"),
        lambda route: (sent.append(route.request.url), route.abort()),
    )
    page.set_default_timeout(60_000)
    page.goto(login.url)
    page.get_by_test_id("password").fill(login.password)
    page.get_by_test_id("connect").click()
    page.locator("pre.runnable", has_text="MATCH (space:Space)").first.click()
    expect(page.get_by_test_id("activeEditor")).to_contain_text("space:Space")
    page.get_by_test_id("editor-Run").first.click()
    expect(page.get_by_test_id("frameContents").first).to_contain_text('"minilm"', timeout=60_000)
    assert sent == []
