"""Answering on the page: what reaches the review file is what the user meant, and no more."""

import csv
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from lexfield.loaders.lists.reviews import read_review
from tests.explorer.pages import box, cells, in_one_browser, layout_faults, titled
from tests.support import cli_json, needs, toy_documents

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def empty_folder(review_folder):
    for file in review_folder.iterdir():
        file.unlink()


@pytest.fixture
def review(review_folder):
    return review_folder / "cat-dog-answers.csv"


def offered(page):
    return page.locator(".deck .word").all_inner_texts()


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page, counts, name="cat-dog-answers.csv"):
    expect(page.locator(".tools [role=status]")).to_have_text(f"Saved in {name}: {counts}.")


def held_back(page, path):
    """Return a list that gathers the page's requests to a path. Each waits until it is continued."""
    held = []
    page.route(f"**/{path}", lambda route: held.append(route))
    return held


def release(page, held):
    while not held:
        page.wait_for_timeout(20)
    held.pop().continue_()


def test_two_tabs_answer_one_review_and_the_command_learns_from_it(graph, visit, review):
    one, other = visit(view="list", members="dog cat"), visit(view="list", members="Cat, dog")
    words = graph.classes.expand("dog cat", space="toy").candidates["word"].tolist()
    assert offered(one) == words
    assert not review.exists()
    press(other, ["ArrowDown"] * 4 + list("nyuyn"))
    saved(other, "1 yes and 2 no")
    one.bring_to_front()
    press(one, "ynyyu")
    saved(one, "3 yes and 3 no")
    expected = dict(zip(words[:3] + words[4:7], [True, False, True, False, True, False], strict=True))
    assert read_review(review).answers() == expected
    grown = cli_json("classes", "expand", "dog", "cat", "--space", "toy", "--review", review)
    assert set(grown["members"]) == {"dog", "cat", *filter(expected.get, expected)}
    one.keyboard.press("m")
    expect(one.locator(".deck .word")).to_have_text([row["word"] for row in grown["candidates"]])


def test_a_key_answers_only_a_word_that_is_highlighted_and_in_sight(visit, review):
    page = visit(view="list", members="dog cat")
    first = offered(page)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    page.keyboard.press("y")
    expect(page.locator(".deck li").first).to_be_in_viewport()
    press(page, "n" * 20)
    saved(page, "0 yes and 20 no")

    held = held_back(page, "view/list")
    press(page, "my")
    release(page, held)
    expect(page.get_by_text("Earlier answers (20)")).to_be_attached()
    expect(page.locator(".deck li[aria-current]")).to_be_in_viewport()
    assert read_review(review).answers() == dict.fromkeys(first[:20], False)

    # Past the last candidate, a key changes neither that one nor an earlier answer.
    second = offered(page)
    press(page, ["ArrowDown"] * (len(second) - 1) + list("ynn"))
    saved(page, "1 yes and 20 no")
    assert read_review(review).answers()[second[-1]]


def test_letters_that_are_typed_on_in_the_form_are_never_answers(visit, review_folder):
    page = visit(view="list")
    page.keyboard.type("dog cat")
    page.keyboard.press("Enter")
    titled(page, "Words like dog, cat in toy")
    page.keyboard.type(" monkey")
    expect(box(page, "members")).to_have_value("dog cat monkey")
    assert list(review_folder.iterdir()) == []
    box(page, "members").fill("dog cat")
    press(page, ["Enter", "y"])
    saved(page, "1 yes and 0 no")


def test_each_list_has_its_own_review_and_two_are_mixed_only_by_a_click(visit, review, review_folder):
    page = visit(view="list", members="dog cat")
    press(page, "yyn")
    saved(page, "2 yes and 1 no")
    before = read_review(review).answers()

    visit(page, view="list").get_by_role("link", name=review.name).click()
    saved(page, "2 yes and 1 no")
    expect(box(page, "members")).to_have_value("dog cat")
    box(page, "members").fill("dog jury")
    expect(box(page, "review")).to_have_value("")
    page.get_by_role("button", name="Grow").click()
    titled(page, "Words like dog, jury in toy")
    page.locator(".deck li").first.get_by_role("button", name="No").click()
    saved(page, "0 yes and 1 no", "dog-jury-answers.csv")
    assert read_review(review).answers() == before

    written, own = review.read_bytes(), read_review(review.with_name("dog-jury-answers.csv")).answers()
    page.get_by_role("button", name="Use its answers for these members").click()
    both = before | own
    saved(page, f"{sum(both.values())} yes and {len(both) - sum(both.values())} no", "dog-jury-answers.csv")
    assert read_review(review.with_name("dog-jury-answers.csv")).answers() == both
    assert review.read_bytes() == written
    expect(box(page, "members")).to_have_value("dog jury")


def test_an_answer_can_be_changed_after_a_reload_and_undo_restores_it(visit, review):
    page = visit(view="list", members="dog cat")
    word = offered(page)[0]
    press(page, "y")
    saved(page, "1 yes and 0 no")
    page.reload()
    saved(page, "1 yes and 0 no")
    page.locator(".deck li").last.get_by_role("button", name="No").click()
    saved(page, "0 yes and 1 no")
    assert read_review(review).answers() == {word: False}
    press(page, "u")
    saved(page, "1 yes and 0 no")
    assert read_review(review).answers() == {word: True}
    assert layout_faults(page) == {}


def test_an_answer_that_could_not_be_saved_says_so_and_is_sent_again(visit, review):
    page = visit(view="list", members="dog cat")
    review.write_text("something,else\n1,2\n")
    press(page, "ym")
    expect(page.get_by_role("button", name="Try again")).to_be_focused()
    expect(page.locator(".deck li").first).to_contain_text("Not saved")
    assert page.locator("[aria-pressed=true]").count() == 0
    review.unlink()
    press(page, ["Enter"])
    saved(page, "1 yes and 0 no")
    assert read_review(review).answers() == {offered(page)[0]: True}


@in_one_browser
def test_the_finished_list_has_the_members_and_each_yes(visit):
    def finished():
        page.get_by_text("Take away").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Finished list", exact=True).click()
        page.get_by_text("Take away").click()
        return download.value.path().read_text().split()

    page = visit(view="list", members="dog cat")
    assert finished() == ["dog", "cat"]
    page.locator(".deck li .caption").first.click()
    press(page, "ny")
    assert finished() == ["dog", "cat", offered(page)[1]]


def test_a_misspelt_member_gets_its_suggestions_in_place(visit):
    page = visit(view="list", members="Jury Lawwyer")
    page.get_by_role("button", name="lawwyer → lawyer").click()
    expect(box(page, "members")).to_have_value("Jury lawyer")
    expect(page.get_by_role("list", name="Candidates")).to_be_visible()


@in_one_browser
def test_a_review_comes_back_whole_from_libreoffice(graph, visit, review, tmp_path):
    page = visit(view="list", members="dog cat")
    words = offered(page)
    press(page, "yn")
    saved(page, "1 yes and 1 no")
    odd = {"=1+1": False, "crème": False, "true": False}
    for word, keep in odd.items():
        graph.classes.answer(review, word, keep)

    # Opened with commas (44) and saved with semicolons (59), as in much of Europe. 34 is a quote, and 76 is UTF-8.
    office = [needs(shutil.which("soffice"), "LibreOffice on PATH"), f"-env:UserInstallation={tmp_path.as_uri()}"]
    filters = ["--infilter=CSV:44,34,76", "--convert-to", "csv:Text - txt - csv (StarCalc):59,34,76"]
    subprocess.run([*office, "--headless", *filters, "--outdir", tmp_path, review], check=True)
    shutil.copyfile(tmp_path / review.name, review)
    with review.open(encoding="utf-8-sig", newline="") as file:
        assert "keep" in next(csv.reader(file, delimiter=";"))
    back = read_review(review)
    assert back.answers() == {words[0]: True, words[1]: False} | odd
    assert [back.cell(row, "word") for row in back.rows if back.is_untouched(row)] == words[2:]
    visit(page, view="list", review=review.name)
    saved(page, "1 yes and 4 no")
    expect(page.locator("#beside .card p").first).to_have_text(f"dog, cat, {words[0]}")


@pytest.fixture(scope="module")
def stories(graph, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stories")
    for number in range(12):
        (folder / f"{number}.txt").write_text("\n".join(toy_documents(number, 60)))
    graph.load(name="stories", corpus=folder, dimensions=10, neighbours=8, replace=True)
    yield "stories"
    graph.drop("space", "stories", yes=True)


def test_lines_are_coded_by_number_keys_and_give_the_commands_shares(graph, stories, visit, review_folder):
    page = visit(view="uses", words="dog", space=stories)
    expect(page.locator(".kind").first).to_be_visible()
    assert list(review_folder.iterdir()) == []
    page.get_by_role("button", name="Code 30 lines").click()
    for label in ("pet", "Wild"):
        page.get_by_label("A new label").fill(label)
        page.keyboard.press("Enter")
    assert page.locator(".kind").count() == 0
    press(page, ["Enter", *"1212112110x3", "u", "2"])
    review = review_folder / "dog_in_stories-uses.csv"
    saved(page, "11 of 30 lines are coded", review.name)
    labels = [{"1": "pet", "2": "Wild", "0": "other"}[key] for key in "12121121102"]
    assert [line["sense"] for line in graph.coded_uses(review)] == labels + [None] * 19

    press(page, "m")
    saved(page, "11 of 41 lines are coded", review.name)
    shares = graph.uses("dog", space=stories, review=review).shares
    shown = cells(page.get_by_role("region", name="Shares").locator("tbody tr"))
    assert [(row[0], row[2]) for row in shown] == [(row.sense, f"{row.share:.2%}") for row in shares.itertuples()]
    page.reload()
    page.locator(".deck li").last.get_by_role("button", name="1 pet").click()
    expect(page.locator(".tools")).not_to_contain_text("Saving")
    assert graph.coded_uses(review)[10]["sense"] == "pet"
    assert layout_faults(page) == {}
