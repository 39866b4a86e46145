"""The HTTP API of `hf-style serve`."""

from typing import Any, Literal

from fastapi import FastAPI, HTTPException, Request, Response
from pydantic import BaseModel, ConfigDict, Field, create_model

from hf_style import __version__
from hf_style.core.edits import Edit
from hf_style.core.options import Option
from hf_style.core.registry import all_options
from hf_style.core.results import Note
from hf_style.web.batching import Batcher, QueueFull
from hf_style.web.hosting import Guard, read_json
from hf_style.web.models import Models

MAX_BODY_BYTES = 4_000_000
MAX_TEXTS = 10_000
MAX_PHRASES = 1_000  # in an option's list
MAX_STEPS = 8  # styles in `to`
_PUBLIC = ("/health", "/docs", "/openapi.json")


class Result(BaseModel):
    text: str
    changed: bool
    edits: list[Edit] = Field(description="offsets count the original's code points")
    confidence: float = Field(description="that of the least certain sentence")
    warnings: list[str]
    alternatives: list[str]
    notes: list[Note] = Field(description="the sentences that were declined or are doubtful")


class Results(BaseModel):
    results: list[Result]


class Problem(BaseModel):
    detail: str


class Styles(BaseModel):
    styles: list[str]
    models: dict[str, list[str]] = Field(description="each loaded model's styles")


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    waiting: int = Field(description="the requests in the queue")


_REFUSALS = {
    400: "The body isn't JSON.",
    401: "The token is missing or wrong.",
    413: f"The request has over {MAX_BODY_BYTES:,} bytes or {MAX_TEXTS:,} texts.",
    422: "A field, style or model is unknown, or a value is out of range.",
    503: "The queue is full. Try again after Retry-After seconds.",
}


def server_app(models: Models, batcher: Batcher, token: str | None = None) -> Guard:
    app = FastAPI(title="hf-style", version=__version__, redoc_url=None)
    request_type = _request_type()
    content = {"application/json": {"schema": request_type.model_json_schema()}}

    # The body is read here and not by FastAPI, to stop at the limit and to quote no text in errors.
    @app.post(
        "/rewrite",
        response_model=Results,
        responses={n: {"model": Problem, "description": text} for n, text in _REFUSALS.items()},
        openapi_extra={"requestBody": {"required": True, "content": content}},
    )
    async def rewrite(request: Request) -> Response:
        """Rewrite texts. The results are in their order."""
        settings = dict(await read_json(request, request_type, MAX_BODY_BYTES))
        texts, to = settings.pop("texts"), settings["to"]
        settings["to"] = to = [to] if isinstance(to, str) else to
        if len(texts) > MAX_TEXTS:
            raise HTTPException(413, f"A request is limited to {MAX_TEXTS:,} texts. Split it.")
        if not 1 <= len(to) <= MAX_STEPS:
            raise HTTPException(422, f"to: give from 1 to {MAX_STEPS} styles.")
        try:
            status, body = await batcher.rewrite(texts, settings)
        except QueueFull:
            raise HTTPException(503, _REFUSALS[503], {"Retry-After": "1"}) from None
        return Response(body, status, media_type="application/json")

    @app.get("/styles")
    async def styles() -> Styles:
        """The styles that this server writes. A style's default is the first model that has it."""
        by_model = {name: models.styles(name) for name in models.names}
        every = dict.fromkeys(style for known in by_model.values() for style in known)
        return Styles(styles=list(every), models=by_model)

    @app.get("/health")
    async def health() -> Health:
        """Answers as soon as the models are loaded, however busy they are."""
        return Health(waiting=batcher.waiting)

    if token:  # for the Authorize button of /docs
        schema = app.openapi()
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{"token": []}]
    return Guard(app, token, _PUBLIC)


def _request_type() -> type[BaseModel]:
    example: dict[str, Any] = {"texts": ["She walks home."], "to": "past"}
    return create_model(
        "RewriteRequest",
        __config__=ConfigDict(
            extra="forbid", strict=True, json_schema_extra={"examples": [example]}
        ),
        texts=(list[str], Field(description="each of any number of sentences")),
        to=(str | list[str], Field(description="a style, or several to apply in order")),
        model=(str | None, Field(None, description="one of those that /styles lists")),
        **{name: _field(option) for name, option in all_options().items()},
    )


def _field(option: Option) -> Any:
    kind: Any = list[str] if option.type is list else option.type
    limits: dict[str, Any] = dict(zip(("ge", "le"), option.range or (), strict=False))
    if option.type in (list, str):
        limits = {"max_length": MAX_PHRASES}
    choices = f" ({', '.join(option.choices)})" if option.choices else ""
    return kind | None, Field(None, description=option.help + choices, **limits)
