"""Run the examples in the README, the manual and the model cards.

A `console` block shows commands with their output, and a `python` block shows what it prints as
comments. An `sh` block needs a network, a server or minutes, so only its flags are checked.
"""

import io
import os
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from support import ROOT, cli

PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("model_cards/*.md")),
]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, *kinds):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return [(kind, code.replace("\\\n", "")) for kind, code in found if kind in kinds]


def output_of(command, capsys, monkeypatch):
    before, found, arguments = command.partition("hf-style ")
    if not found:
        return subprocess.run(
            ["sh", "-c", command], capture_output=True, check=True
        ).stdout.decode(), ""
    piped = subprocess.run(["sh", "-c", before.rstrip("| ") or ":"], capture_output=True).stdout
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
    with suppress(SystemExit):
        cli(*shlex.split(arguments, comments=True))
    return capsys.readouterr()


def assert_shown(command, shown, out, err):
    if (
        re.search(r"--to (positive|negative|formal|informal|civil)", command)
        and "--model" not in command
    ):
        if "`sentiment` editor instead" in err or "needs it, the first time" in err:
            pytest.skip("The generator's base can't be downloaded.")
        # Its int8 products round by processor, which may tip the choice between two words.
        wanted, written = shown.split(), out.split()
        assert len(set(wanted) - set(written)) <= 1 and abs(len(wanted) - len(written)) <= 1, out
        return
    assert "hf-style: " not in err or "hf-style: " in shown, err
    assert shown.strip() in (out.strip(), (out + err).strip()), command


@pytest.mark.downloads
@each_page
def test_examples_give_the_output_shown(page, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for kind, code in blocks(page, "console", "python"):
        if kind == "python":
            exec(code, names)
            assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.M)
            continue
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", code, re.M):
            out, err = output_of(command, capsys, monkeypatch)
            assert_shown(command, shown, out, err)


@pytest.mark.downloads
def test_the_readmes_table_is_real(capsys):
    rows = re.findall(r"^\| `(--to .*?)` \| (.*?) \| (.*?) \|", PAGES[0].read_text("utf-8"), re.M)
    assert len(rows) >= 8
    for flags, text, shown in rows:
        with suppress(SystemExit):
            cli("rewrite", *flags.split(), text)
        assert_shown(flags, shown, *capsys.readouterr())


@each_page
def test_every_flag_shown_exists(page, capsys):
    commands = "\n".join(code for _, code in blocks(page, "sh"))
    for command, rest in re.findall(r"\bhf-style (train [\w-]+|\w+)(.*)", commands):
        with pytest.raises(SystemExit) as stopped:
            cli(*command.split(), "--help")
        assert stopped.value.code == 0, command
        known = set(re.findall(r"--[\w-]+", capsys.readouterr().out))
        flags = {word for word in shlex.split(rest, comments=True) if word.startswith("--")}
        assert flags <= known, command


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            slugs = [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
            assert anchor in slugs, f"{path}#{anchor}"
