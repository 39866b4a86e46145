"""How the time to rewrite a document grows with its length, in each format.

    python benchmarks/formats_scaling.py [--characters N] [FORMAT ...]

The engine is a regular expression that doubts every edit, so that the time is all the format's own:
reading, finding sentences, naming each doubt's place and writing. It needs pandoc.
"""

import argparse
import io
import re
import subprocess
import tempfile
import time
from pathlib import Path

from hf_style import Draft, Rewriter, edits_between
from hf_style.formats import files

NOVEL = Path(__file__).resolve().parents[2] / "shared/data/sentences/gutenberg/pg1342.txt"
SUFFIXES = {
    **{"text": ".txt", "markdown": ".md", "html": ".html", "latex": ".tex", "srt": ".srt"},
    **{"vtt": ".vtt", "docx": ".docx", "tracked": ".docx", "odt": ".odt", "epub": ".epub"},
}


class Doubtful:
    styles = ("present",)

    def rewrite_sentences(self, sentences, options):
        rewrites = (re.sub(r"\bwas\b", "is", s.text) for s in sentences)
        return [
            Draft(edits_between(s.text, new), 0.5) if new != s.text else Draft([], 1.0)
            for s, new in zip(sentences, rewrites, strict=True)
        ]


def write_document(text, path):
    if path.suffix in (".srt", ".vtt"):
        times = "00:00:01.000 --> 00:00:02.000"
        cues = (f"{n}\n{times}\n{line}\n\n" for n, line in enumerate(text.splitlines()) if line)
        text = "WEBVTT\n\n" * (path.suffix == ".vtt") + "".join(cues)
    elif path.suffix != ".txt":
        text = re.sub(r"\bElizabeth\b", r"[\g<0>](https://example.org)", text)
        text = re.sub(r"\bsister\b", r"**\g<0>** `code`", text)
    if path.suffix in (".txt", ".md", ".srt", ".vtt"):
        path.write_text(text)
    else:
        command = ["pandoc", "-f", "commonmark", "-s", "-M", "title=Novel", "-o", path]
        subprocess.run(command, input=text.encode(), check=True)


def seconds(path, track_changes):
    start = time.process_time()
    document = files.open_document(path, track_changes=track_changes)
    result = document.writable(Rewriter(Doubtful()).rewrite(document.prose, to="present"))
    for note in result.notes:
        document.place(note.start)
    document.write(result, io.BytesIO())
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("formats", nargs="*", default=SUFFIXES, metavar="FORMAT")
    parser.add_argument("--characters", type=int, default=60_000, help="of the shorter text")
    args = parser.parse_args()
    novel = NOVEL.read_text(encoding="utf-8-sig")
    text = novel[novel.index("It is a truth universally") :][: args.characters]
    text = text[: text.rindex("\n\n") + 2]
    print("| format | seconds | ten times the text | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name in args.formats:
            paths = [Path(folder, f"{size}{SUFFIXES[name]}") for size in (1, 10)]
            for path in paths:
                write_document(text * int(path.stem), path)
            rounds = [[seconds(path, name == "tracked") for path in paths] for _ in range(3)]
            short, long = map(min, zip(*rounds, strict=True))
            print(f"| {name} | {short:.2f} | {long:.2f} | {long / short:.1f} |", flush=True)


if __name__ == "__main__":
    main()
