"""The app behind the page. Its HTML, styles and scripts are in `static/`."""

from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path
from secrets import token_urlsafe
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, JSONResponse, PlainTextResponse
from pydantic import Base64Bytes, BaseModel

from hf_style.core.errors import UserError
from hf_style.core.registry import check_options
from hf_style.web.catalogue import catalogue
from hf_style.web.hosting import Guard, read_json
from hf_style.web.jobs import MODEL_LOCK, Job
from hf_style.web.models import Models
from hf_style.web.retyping import retyped
from hf_style.web.review import Change
from hf_style.web.uploads import MAX_FILE_BYTES, Upload
from hf_style.web.views import Json, Views, marks
from hf_style.web.wording import without_flags

STATIC = Path(__file__).with_name("static")
MAX_BODY_BYTES = 2 * MAX_FILE_BYTES  # a file comes as base64
MAX_JOBS = 8  # a page deletes its own; these are for tabs that couldn't
MAX_SIDE_BY_SIDE_CHARACTERS = 2_000
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Source(BaseModel):
    text: str | None = None
    name: str = "text.txt"
    content: Base64Bytes = b""
    encoding: str = "utf-8"
    column: str | None = None

    def upload(self) -> Upload:
        if self.text is not None and not self.text.strip():
            raise UserError("Type some text, or open a file.")
        content = self.content if self.text is None else self.text.encode()
        return Upload(self.name, content, self.encoding, self.column)


class Order(Source):
    to: str
    model: str | None = None
    options: dict[str, Any] = {}


class SideBySide(BaseModel):
    text: str
    runs: list[tuple[str, str]]  # a model and a style each
    options: dict[str, Any] = {}


class Choice(BaseModel):
    """A candidate, or a text retyped from it or from the sentence in use. Neither rejects."""

    candidate: int | None = None
    text: str | None = None


def page_app(models: Models) -> Guard:
    app = FastAPI(openapi_url=None)
    offer, static = catalogue(models), {path.name: path for path in STATIC.iterdir()}

    @app.middleware("http")
    async def headers(request: Request, call: Callable[[Request], Awaitable[Response]]) -> Response:
        response = await call(request)
        response.headers.update(_HEADERS)
        return response

    @app.exception_handler(UserError)
    def mistake(request: Request, error: UserError) -> Response:
        return JSONResponse({"detail": without_flags(str(error))}, 422)

    @app.get("/")
    @app.get("/static/{name}")
    def file(name: str = "index.html") -> Response:
        if name not in static:
            raise HTTPException(404)
        return FileResponse(static[name], media_type=_MEDIA_TYPES.get(static[name].suffix))

    @app.get("/api/catalogue")
    def offered() -> Json:
        return offer

    @app.post("/api/columns")
    async def columns(request: Request) -> list[str] | None:
        upload = (await read_json(request, Source, MAX_BODY_BYTES)).upload()
        return await run_in_threadpool(upload.column_names) if upload.is_table else None

    @app.post("/api/side-by-side")
    async def side_by_side(request: Request) -> Json:
        order = await read_json(request, SideBySide, MAX_BODY_BYTES)
        return await run_in_threadpool(_side_by_side, models, order)

    _add_job_routes(app, models)
    return Guard(app)


def _add_job_routes(app: FastAPI, models: Models) -> None:
    jobs: dict[str, Job] = {}

    def job(key: str) -> Job:
        if key not in jobs:
            raise HTTPException(404, "This result is no longer held. Rewrite the text again.")
        return jobs[key]

    def finished(key: str) -> Views:
        if views := job(key).views:
            return views
        raise HTTPException(409, "The rewrite hasn't finished.")

    def change_at(key: str, index: int) -> Change:
        if not 0 <= index < len(finished(key).review.changes):
            raise HTTPException(404, "There is no such sentence.")
        return finished(key).review.changes[index]

    @app.post("/api/jobs")
    async def start(request: Request) -> Json:
        order = await read_json(request, Order, MAX_BODY_BYTES)
        check_options(order.options)
        new = Job(models, order.upload(), order.model, order.to, order.options)
        jobs[key := token_urlsafe()] = new
        if len(jobs) > MAX_JOBS:
            await delete(next(iter(jobs)))
        return {"id": key, "name": new.file_name, "can_track": new.upload.can_track_changes}

    @app.get("/api/jobs/{key}")
    def progress(key: str) -> Json:
        (running := job(key)).thread.join(0.3)
        if running.error:
            raise UserError(running.error)
        return {"done": running.views is not None, "progress": running.progress}

    @app.delete("/api/jobs/{key}")
    async def delete(key: str) -> None:
        if key in jobs:
            jobs.pop(key).stopped = True

    @app.get("/api/jobs/{key}/view")
    def view(
        key: str, current: int | None = None, part: int | None = None, every: bool = False
    ) -> Json:
        if current is not None:
            change_at(key, current)
        return finished(key).view(current, part, every)

    @app.put("/api/jobs/{key}/changes/{index}")
    def choose(key: str, index: int, choice: Choice) -> None:
        views, change = finished(key), change_at(key, index)
        review = views.review
        sentence, candidates = review.sentence(change, []), review.candidates(change)
        if choice.candidate is not None:
            if not 0 <= choice.candidate < len(candidates):
                raise HTTPException(404, "There is no such rewrite.")
            sentence = candidates[choice.candidate]
        elif choice.text is not None:
            sentence = review.sentence(change, change.edits)
        if choice.text is not None:
            sentence = retyped(sentence, choice.text, views.display)
        views.choose(change, sentence)

    @app.get("/api/jobs/{key}/text")
    def text(key: str) -> Response:
        return PlainTextResponse(finished(key).clean_text().encode(errors="replace"))

    @app.get("/api/jobs/{key}/file")
    def download(key: str, track_changes: bool = False) -> Response:
        written = job(key).upload.write(finished(key).review.results(), track_changes)
        return Response(written.content, media_type="application/octet-stream")


def _side_by_side(models: Models, order: SideBySide) -> Json:
    """A short text in several styles or from several models, and the styles that it has now."""
    text, detected = order.text.strip(), Counter[str]()
    rows: list[Json] = []
    if not text:
        raise UserError("Type a sentence first.")
    if len(text) > MAX_SIDE_BY_SIDE_CHARACTERS:
        raise UserError(f"This view takes up to {MAX_SIDE_BY_SIDE_CHARACTERS:,} characters.")
    check_options(order.options)
    with MODEL_LOCK:
        for model, style in order.runs:
            row: Json = {"model": model, "style": style}
            try:
                result = models.rewriter(model).rewrite(text, to=style, **order.options)
            except UserError as error:
                rows.append(row | {"marks": [], "notes": [without_flags(str(error))]})
                continue
            reasons = dict.fromkeys(without_flags(note.reason) for note in result.notes)
            rows.append(
                row | {"marks": marks(text, 0, len(text), result.edits), "notes": [*reasons]}
            )
        usable = (row["model"] for row in rows if row["marks"])
        if model := next((name for name in usable if hasattr(models.engine(name), "detect")), ""):
            detected.update(filter(None, models.rewriter(model).detect(text)))
    return {"rows": rows, "detected": detected}
