import io
import re
import shutil
import tempfile
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import docx
import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from hf_style.web.models import Models
from hf_style.web.page import page_app

CHROMIUM = shutil.which("chromium")
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
HTML = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        expect.set_options(timeout=30_000)
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def tab(browser):
    tab = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
    hosts, errors = set(), []

    def only_loopback(route):
        hosts.add(host := urlsplit(route.request.url).hostname)
        route.continue_() if host == "127.0.0.1" else route.abort()

    tab.route("http*://**/*", only_loopback)
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    assert (hosts, errors) == ({"127.0.0.1"}, [])


@pytest.fixture
def page(tab, host, shouter):
    tab.goto(host(page_app(Models(["shouter"]))))
    expect(tab.get_by_label("Style", exact=True)).to_have_value("loud")
    return tab


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def rewrite(page, text):
    page.get_by_label("Text", exact=True).fill(text)
    press(page, "Rewrite")


def attach(page, name, content):
    page.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": content})
    expect(page.locator("#file-name")).to_have_text(name)


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def test_the_command_rewrites_and_shows_every_form(tab, command):
    tab.goto(command("demo"))
    tab.get_by_label("Attribute").select_option("tense")
    tab.get_by_label("Style", exact=True).select_option("past")
    expect(tab.get_by_label("Bullets")).to_have_accessible_description(re.compile("verb"))
    rewrite(tab, f"She doesn't know. {HTML}")
    expect(tab.locator("#clean")).to_have_text(f"She didn't know. {HTML}")
    expect(tab.locator("#changes del")).to_have_text("doesn't")
    expect(tab.locator("#changes del")).to_have_css("text-decoration-line", "line-through")
    assert tab.locator("img").count() == 0
    press(tab, "Copy")
    expect(tab.locator("#copy")).to_have_text("Copied")
    assert tab.evaluate("navigator.clipboard.readText()") == f"She didn't know. {HTML}"
    tab.get_by_label("Text", exact=True).fill("She walks home.")
    press(tab, "Show every form")
    expect(tab.get_by_role("row").filter(has_text="She will walk home.")).to_have_count(1)
    expect(tab.locator("tbody").get_by_role("img")).to_have_count(13)
    expect(tab.get_by_text("As typed: present simple.")).to_be_visible()
    tab.get_by_label("Attribute").select_option("tone")
    expect(tab.get_by_label("Bullets")).to_have_count(0)


def test_the_keyboard_decides_each_doubt_and_the_download_follows(page):
    rewrite(page, "Al runs. Bo walks. Cy walks. Di walks. Ed crawls. Flo walks.")
    expect(page.locator("#step-title")).to_contain_text("Doubt 1 of 5")
    expect(page.locator("#reasons")).to_have_text("Unsure. Confidence 0.60.")
    page.keyboard.type("ar")
    expect(page.locator("#step-title")).to_contain_text("Doubt 3 of 5")
    page.get_by_role("radio", name="STRIDES").check()
    page.keyboard.type("a")
    expect(page.locator("#reasons")).to_contain_text("Left as typed. Too slow.")
    page.get_by_role("radio", name="crawlsCRAWLS").check()
    page.keyboard.type("a")
    expect(page.locator("#step-title")).to_contain_text("Doubt 5 of 5")
    page.get_by_role("radio", name="STRIDES").check()
    page.keyboard.type("e")
    expect(page.get_by_label("Your own wording")).to_have_value("Flo STRIDES.")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("Flo ran.\n")
    expect(page.get_by_role("status")).to_contain_text("every doubt decided")
    page.locator("#changes ins").first.click()
    expect(page.locator("#step-title")).to_contain_text("Change 1 of 6")
    press(page, "Reject")
    expected = "Al runs. Bo WALKS. Cy walks. Di STRIDES. Ed CRAWLS. Flo ran."
    expect(page.locator("#clean")).to_have_text(expected)
    assert downloaded(page) == ("text-loud.txt", expected.encode())


def test_a_table_is_reviewed_to_its_last_row(page, shouter, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    rows = "".join(f"{n};Zoë runs {n} miles.\n" for n in range(450))
    attach(page, "posts.csv", f"n;post\n{rows}450;Al walks.\n".encode("cp1252"))
    expect(page.get_by_role("alert")).to_have_text(
        "posts.csv isn't utf-8 text. Choose its encoding."
    )
    expect(page.get_by_label("Text", exact=True)).to_be_hidden()
    page.get_by_label("Encoding").select_option("cp1252")
    page.get_by_label("Column").select_option("post")
    shouter.free.clear()
    press(page, "Rewrite")
    page.wait_for_selector("progress[value]")
    shouter.free.set()
    expect(page.locator("#step-title")).to_have_text("Doubt 1 of 1 · row 452")
    expect(page.locator("#part")).to_have_text("Part 3 of 3")
    expect(page.get_by_role("button", name="Download")).to_be_in_viewport()
    press(page, "Reject")
    name, content = downloaded(page)
    header, first, *_, last = content.decode("cp1252").splitlines()
    assert (name, header, last) == ("posts-loud.csv", "n;post;rewrite", "450;Al walks.;Al walks.")
    assert first.endswith(";Zoë RUNS 0 miles.") and not list(tmp_path.glob(".partial*"))


def test_a_word_file_takes_choices_as_tracked_changes(page):
    document, saved = docx.Document(), io.BytesIO()
    document.add_paragraph("Al walks. Bo runs.")
    document.save(saved)
    attach(page, "story.docx", saved.getvalue())
    press(page, "Rewrite")
    press(page, "Reject")
    assert docx.Document(io.BytesIO(downloaded(page)[1])).paragraphs[0].text == "Al walks. Bo RUNS."
    page.get_by_label("Track changes").check()
    xml = zipfile.ZipFile(io.BytesIO(downloaded(page)[1])).read("word/document.xml").decode()
    assert xml.count("<w:ins ") == 1 and "WALKS" not in xml


def test_markup_is_shown_as_typed_and_survives_retyping(page):
    source = "# Al runs\n\nSee [this](#al-runs). Bo walks to `f(x)` with **Cy**.\n"
    attach(page, "notes.md", source.encode())
    press(page, "Rewrite")
    expect(page.locator("#reasons")).to_contain_text("points to this heading")
    page.get_by_role("radio", name="runsRUNS").check()
    press(page, "Accept")
    expect(page.get_by_role("alert")).to_contain_text("can't take that change")
    press(page, "Next")
    expect(page.locator("#step-title")).to_have_text("Doubt 2 of 2 · line 3")
    press(page, "Retype")
    wording = page.get_by_label("Your own wording")
    expect(wording).to_be_focused()
    wording.fill(wording.input_value().replace("WALKS", "ran"))
    press(page, "Use my wording")
    assert downloaded(page)[1].decode() == source.replace("walks", "ran")


def test_a_failed_run_offers_no_download(page, caplog):
    rewrite(page, "Al runs.")
    expect(page.get_by_role("button", name="Download")).to_be_visible()
    for text, message in ((" ", "Type some text"), ("Al falls.", "fault in hf-style")):
        rewrite(page, text)
        expect(page.get_by_role("alert")).to_contain_text(message)
        expect(page.get_by_role("button", name="Download")).to_be_hidden()
    assert "RuntimeError" in caplog.text and "Al falls" not in caplog.text


@pytest.mark.parametrize(
    "headers", [{"Origin": "https://example.com"}, {"Origin": "null"}, {"Host": "example.com"}]
)
def test_other_sites_are_refused(host, shouter, headers):
    url = host(page_app(Models(["shouter"])))
    order = {"text": "Al runs.", "to": "loud"}
    refused = httpx.post(f"{url}/api/jobs", json=order, headers=headers, trust_env=False)
    assert refused.status_code == 403 and not shouter.batches
