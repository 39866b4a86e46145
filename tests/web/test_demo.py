import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
HTML = "<img src=x onerror=alert(1)>"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")


@pytest.fixture(scope="module")
def url():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    argv = [sys.executable, "-u", "-m", "hf_style", "demo", "--model", "tense-rules", "--port"]
    with subprocess.Popen([*argv, str(port)], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any(f"127.0.0.1:{port}" in line for line in server.stdout)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


@pytest.fixture
def page(url):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS).new_page()
        expect.set_options(timeout=30_000)
        hosts = set()

        def only_loopback(route):
            hosts.add(host := urlsplit(route.request.url).hostname)
            route.continue_() if host == "127.0.0.1" else route.abort()

        page.route("http*://**/*", only_loopback)
        page.goto(url)
        yield page
        assert hosts == {"127.0.0.1"}


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_text("Download the result").click()
    return download.value.path().read_text()


def test_typed_text_in_every_tab(page):
    page.get_by_label("Text", exact=True).fill(f"She walks home. {HTML}")
    page.get_by_label("past").check()
    page.get_by_role("button", name="Rewrite the text").click()
    expect(page.get_by_text("walked", exact=True)).to_be_visible()
    assert downloaded(page) == f"She walked home. {HTML}"
    assert page.locator("img[src=x]").count() == 0
    page.get_by_role("tab", name="Three tenses").click()
    page.get_by_role("button", name="Show all three").click()
    expect(page.get_by_text("will walk", exact=True)).to_be_visible()
    page.get_by_role("tab", name="Compare models").click()
    page.get_by_role("button", name="Run every model").click()
    expect(page.get_by_text("walked", exact=True).locator("visible=true")).to_have_count(2)


def test_an_uploaded_table(page, tmp_path):
    (tmp_path / "a.csv").write_text("text\nThe staff were rude.\n")
    page.locator("input[type=file]").set_input_files(tmp_path / "a.csv")
    expect(page.get_by_label("a.csv")).to_be_visible()
    page.get_by_label("positive").check()
    page.get_by_role("button", name="Rewrite the text").click()
    header, row = downloaded(page).splitlines()
    assert header == "text,rewrite" and row.count("The staff were") == 2 and row.count("rude") == 1
