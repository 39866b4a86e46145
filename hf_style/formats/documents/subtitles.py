"""Subtitles: SubRip (SRT) and WebVTT. Numbers, times, settings and notes stay."""

import re
from collections.abc import Iterator

from hf_style.core.edits import Span
from hf_style.core.errors import UserError
from hf_style.formats.documents.flow import Flow
from hf_style.formats.documents.html import escape_html, read_events
from hf_style.formats.documents.html_events import Event
from hf_style.formats.documents.plain import MarkedUpText

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_TIMES = re.compile(r"\s*\d[\d:.,]*\s*-->\s*\d")
_TAG = re.compile(r"<(/?)([A-Za-z]+)[^<>]{0,300}>|<\d[\d:.]*>|\{(?:\\|[A-Za-z]:)[^{}]{0,300}\}")
# "[door opens]" and "(SIGHS)" tell what is heard now, and are no part of what is said.
_SOUND = re.compile(r"\[[^\[\]]{1,100}\]|\([A-Z][A-Z ,'-]{1,100}\)")
_ONLY_SOUND = re.compile(r"[-–—\s]*\([^().!?]{1,100}\)")
_NOT_SPEECH = re.compile(f"{_TAG.pattern}|(?P<sound>{_SOUND.pattern})")
_SPEAKER = re.compile(r"(?:[-–—]|>>|&gt;&gt;)(?!-)\s*")
_FINISHED = re.compile(r"""[.!?♪\])]["'”’]?$""")
MIN_SHARE_FINISHED = 0.1  # under it the file has no stops, and each cue is taken for a sentence


class SubRip(MarkedUpText):
    _entities = False

    def _read(self, flow: Flow) -> None:
        source = flow.source
        cues = list(_cues(source))
        if not cues:
            raise UserError(f"{flow.reader.name} has no subtitles: no line gives their times.")
        lines = [(*line, number == 0) for cue in cues for number, line in enumerate(cue)]
        texts = [_TAG.sub("", source[start:end]).strip() for start, end, _ in lines]
        has_stops = sum(map(_is_finished, texts)) > MIN_SHARE_FINISHED * len(lines)
        events: list[Event] = []
        for n, (start, end, starts_cue) in enumerate(lines):
            same_speaker = n and not _SPEAKER.match(texts[n]) and "<v" not in source[start:end]
            runs_on = same_speaker and _runs_on(texts[n - 1], texts[n])
            if same_speaker and not starts_cue:
                events.append(Event("break", lines[n - 1][1], start, " " if runs_on else "\n"))
            elif runs_on and has_stops:
                events.append(Event("break", lines[n - 1][1], start, " ", {"key": "cue"}))
            else:
                events.append(Event("block", start, start))
            if _ONLY_SOUND.fullmatch(texts[n]) and not (runs_on and has_stops):
                events.append(Event("silent", start, end, "sounds"))
            else:
                events += self._line_events(source, start, end)
        starts = [cue[0][0] for cue in cues if cue]
        read_events(flow, _closed_in_cue(events, starts), thoughts=False)  # italics are off screen

    def _line_events(self, source: str, start: int, end: int) -> Iterator[Event]:
        at_start = True
        for tag in [*_NOT_SPEECH.finditer(source, start, end), None]:
            stop = tag.start() if tag else end
            if at_start and (speaker := _SPEAKER.match(source, start, stop)):
                start = speaker.end()
            if start < stop:
                yield Event("html" if self._entities else "text", start, stop)
                at_start = False
            if tag:
                start, name = tag.end(), (tag[2] or "").lower()
                if name:
                    yield Event("end" if tag[1] else "start", *tag.span(), name)
                elif tag["sound"]:
                    yield Event("silent", *tag.span(), "sounds")
                else:
                    yield Event("markup", *tag.span(), "code" if tag[0][0] == "<" else "")

    def _escape(self, text: str, before: str) -> str:
        return escape_html(text, self._encoding) if self._entities else text


class WebVtt(SubRip):
    _entities = True


def _is_finished(line: str) -> bool:
    return bool(_FINISHED.search(line[-3:]))


def _runs_on(line: str, following: str) -> bool:
    if line.endswith(("..", "…")):
        return following.lstrip(".… ")[:1].islower()
    return not _is_finished(line)


def _cues(source: str) -> Iterator[list[Span]]:
    """Each cue's lines of text."""
    cue: list[Span] | None = None
    for line in _LINE.finditer(source):
        is_times = _TIMES.match(line[1])
        if cue is not None and (is_times or not line[1].strip()):
            if is_times and cue and source[slice(*cue[-1])].strip().isdigit():
                cue.pop()  # the next cue's number, with no blank line before it
            if cue or is_times or not line[1]:  # automatic captions may begin with a line of spaces
                yield cue
                cue = None
        elif cue is not None:
            cue.append(line.span(1))
        if is_times:
            cue = []


def _closed_in_cue(events: list[Event], starts: list[int]) -> list[Event]:
    """Tags are named after their cue, so that none pairs with one in another."""
    named, cue = [], 0
    for event in events:
        while cue < len(starts) and starts[cue] <= event.start:
            cue += 1
        is_tag = event.kind in ("start", "end")
        named.append(event._replace(name=f"{event.name} {cue}") if is_tag else event)
    return named
