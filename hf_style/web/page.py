"""The demo's page. Users' text only ever goes to components that show it as text."""

import html
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import gradio as gr

from hf_style.core.errors import UserError
from hf_style.core.results import RewriteResult
from hf_style.formats import files
from hf_style.formats.tables.columns import Columns
from hf_style.rewriting.rewriter import Rewriter
from hf_style.tense.time_words import TENSES
from hf_style.text.marking import segments

# The default theme fetches its fonts from Google.
THEME = gr.themes.Base(font=["system-ui", "sans-serif"], font_mono=["ui-monospace", "monospace"])
MAX_TYPED = 100_000  # characters
PREVIEW_ROWS = 20
ALTERNATIVES = 3
EXAMPLE = "She doesn't know that I'm here. The kettle whistles, and her old dog sleeps on."
_LABELS = {"kept": None, "old": "removed", "new": "added"}

Marks = list[tuple[str, str | None]]


def _reporting(handler: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(handler)
    def guarded(*args: Any) -> Any:
        try:
            return handler(*args)
        except UserError as error:  # Gradio shows the message as HTML
            raise gr.Error(html.escape(str(error)), print_exception=False) from None

    return guarded


class DemoPage:
    def __init__(self, rewriters: dict[str, Rewriter], scratch: Path) -> None:
        self._rewriters, self._scratch = rewriters, scratch
        styles = (style for own in rewriters.values() for style in own.styles)
        self._styles = list(dict.fromkeys([*TENSES, *styles]))

    def blocks(self) -> gr.Blocks:
        with gr.Blocks(title="hf-style", analytics_enabled=False) as page:
            gr.Markdown("# hf-style\nChange one attribute of a text, and leave the rest as typed.")
            with gr.Row():
                with gr.Column(scale=3):
                    text = gr.Textbox(EXAMPLE, label="Text", lines=4)
                    upload = gr.File(
                        label="Or a document, or a table with a column 'text'", height=130
                    )
                with gr.Column(scale=2):
                    style = gr.Radio(self._styles, value=self._styles[0], label="Style")
                    knowing = self._knowing(self._styles[0])
                    model = gr.Dropdown(knowing, value=knowing[0], label="Model")
                    strength = gr.Slider(0, 1, 0.5, step=0.05, label="Strength")
            style.change(self._offer_models, style, model)
            with gr.Tab("Rewrite"):
                button = gr.Button("Rewrite the text", variant="primary")
                outputs = [
                    _marks("Edits"),
                    gr.Textbox(label="Alternatives", interactive=False),
                    gr.Textbox(label="Confidence and warnings", interactive=False),
                    gr.DownloadButton("Download the result", visible=False),
                ]
                button.click(self._rewrite, [text, upload, model, style, strength], outputs)
            with gr.Tab("Three tenses"):
                button = gr.Button("Show all three", variant="primary")
                with gr.Row():
                    outputs = [_marks(tense.capitalize()) for tense in TENSES]
                button.click(self._tenses, [text, model], outputs)
            with gr.Tab("Compare models"):
                button = gr.Button("Run every model", variant="primary")
                outputs = [_marks(name) for name in self._rewriters]
                button.click(self._compare, [text, style, strength], outputs)
        return page

    def _knowing(self, style: str) -> list[str]:
        return [name for name, own in self._rewriters.items() if style in own.styles]

    def _offer_models(self, style: str) -> gr.Dropdown:
        return gr.Dropdown(self._knowing(style), value=self._knowing(style)[0])

    @_reporting
    def _rewrite(self, text: str, upload: str | None, model: str, to: str, strength: float) -> list:
        rewriter = self._rewriters[model if model in self._knowing(to) else self._knowing(to)[0]]
        target = Path(mkdtemp(dir=self._scratch)) / (Path(upload).name if upload else "rewrite.txt")
        if upload:
            results = _rewrite_file(rewriter, Path(upload), target, to=to, strength=strength)
        else:
            options: dict[str, Any] = {"to": to, "strength": strength, "alternatives": ALTERNATIVES}
            results = [rewriter.rewrite(_typed(text), **options)]
            target.write_text(results[0].text, encoding="utf-8")
        confidence = min((result.confidence for result in results), default=1.0)
        notes = [f"Confidence {confidence:.2f}", *(w for own in results for w in own.warnings)]
        marks = [mark for own in results for mark in (*_marked(own), ("\n", None))][:-1]
        if upload:
            notes.append("The download has the whole file; only its start is shown.")
        return [
            _first_characters(marks, MAX_TYPED),
            "\n".join(other for own in results for other in own.alternatives),
            "\n".join(notes),
            gr.DownloadButton(value=str(target), visible=True),
        ]

    @_reporting
    def _tenses(self, text: str, model: str) -> list[Marks]:
        able = [name for name, own in self._rewriters.items() if set(TENSES) <= set(own.styles)]
        rewriter = self._rewriters[model if model in able else able[0]]
        return [_marked(rewriter.rewrite(_typed(text), to=tense)) for tense in TENSES]

    @_reporting
    def _compare(self, text: str, to: str, strength: float) -> list[Any]:
        return [
            gr.update(
                value=_marked(own.rewrite(_typed(text), to=to, strength=strength)), visible=True
            )
            if to in own.styles
            else gr.update(visible=False)
            for own in self._rewriters.values()
        ]


def _marks(label: str) -> gr.HighlightedText:
    colours = {"removed": "red", "added": "green"}
    return gr.HighlightedText(label=label, color_map=colours, show_legend=True, interactive=False)


def _typed(text: str) -> str:
    if len(text) > MAX_TYPED:
        raise UserError(f"Typed text is limited to {MAX_TYPED:,} characters. Upload it as a file.")
    return text


def _marked(result: RewriteResult) -> Marks:
    return [(text, _LABELS[kind]) for kind, text in segments(result) if text]


def _first_characters(marks: Marks, limit: int) -> Marks:
    shown = []
    for text, label in marks:
        if limit > 0:
            shown.append((text[:limit], label))
        limit -= len(text) * (label != "added")
    return shown


def _rewrite_file(
    rewriter: Rewriter, source: Path, target: Path, **options: Any
) -> list[RewriteResult]:
    """Write `target`, and return the results to show."""
    files.check_files(source, target)
    shown: list[RewriteResult] = []

    def cells(result: RewriteResult) -> list[Any]:
        shown.extend([result][: PREVIEW_ROWS - len(shown)])
        return Columns().cells(result)

    with target.open("wb") as output:
        if files.is_table(source):
            table = files.open_table(source, Columns(), "utf-8")
            results = rewriter.rewrite_many((text for _, text in table.texts()), **options)
            table.write(map(cells, results), output)
        else:
            document = files.open_document(source, "utf-8", track_changes=False)
            shown.append(rewriter.rewrite(document.prose, **options))
            document.write(shown[0], output)
    return shown
