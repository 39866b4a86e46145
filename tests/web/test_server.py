import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import pytest
from support import refusal

from hf_style.core.registry import all_options
from hf_style.rewriting.rewriter import Rewriter
from hf_style.web.batching import Batcher
from hf_style.web.models import Models
from hf_style.web.server import MAX_BODY_BYTES, MAX_TEXTS, Result, server_app


@pytest.fixture
def serve(host, shouter):
    with ExitStack() as stack:

        def start(token=None, max_queue=64):
            models = Models(["shouter"])
            batcher = stack.enter_context(closing(Batcher(models, 1, max_queue)))
            url = host(server_app(models, batcher, token))
            client = httpx.Client(base_url=url, timeout=60, trust_env=False)
            return stack.enter_context(client)

        yield start


def ask(client, *texts, **fields):
    return client.post("/rewrite", json={"texts": texts, "to": "loud", **fields})


def test_the_command_answers_as_a_rewriter_does(command):
    texts = ["She walks home.", "", "Zoë doesn't know. He waits."]
    url = command("serve", "--model", "tense", "--num-proc", "2")
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        results = ask(client, *texts, to=["future", "past"], keep=["waits"]).json()["results"]
        assert "past" in client.get("/styles").json()["models"]["tense"]
        assert ask(client, "Bad food.", to=["past", "positive"]).status_code == 422
    expected = Rewriter().rewrite_many(texts, to=["future", "past"], keep=["waits"])
    assert results == [result.to_dict() for result in expected]
    assert results[0]["text"] == "She walked home." and list(results[0]) == [*Result.model_fields]


def test_waiting_requests_make_one_batch_and_a_full_queue_is_refused(serve, shouter, caplog):
    client = serve(max_queue=6)
    ask(client, "Al runs.")
    shouter.free.clear()
    texts = [f"Al runs {n} miles." for n in range(5)]
    with ThreadPoolExecutor(7) as pool:
        first = pool.submit(ask, client, "Bo runs.")
        while len(shouter.batches) < 2:
            time.sleep(0.01)
        waiting = [pool.submit(ask, client, text) for text in [*texts, "Cy falls."]]
        while client.get("/health").json()["waiting"] < 6:
            time.sleep(0.01)
        refused = ask(client, "Di runs.")
        shouter.free.set()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    *answers, failed = (future.result() for future in waiting)
    assert [a.json()["results"][0]["text"] for a in answers] == [
        t.replace("runs", "RUNS") for t in texts
    ]
    assert (first.result().status_code, failed.status_code, shouter.batches[2]) == (200, 500, 6)
    assert "RuntimeError" in caplog.text and "Cy falls" not in caplog.text + failed.text


def test_a_bad_request_is_refused_by_name(serve, shouter):
    client = serve()
    for fields, status, cause in [
        ({"model": "tense"}, 422, "isn't loaded"),
        ({"model": "./runs/editor"}, 422, "isn't loaded"),
        ({"to": "past"}, 422, "The styles: loud"),
        ({"to": []}, 422, "to: give from 1"),
        ({"endpoint": "x"}, 422, "Unknown field 'endpoint'"),
        ({"num_proc": 9}, 422, "Unknown field 'num_proc'"),
        ({"strength": 2}, 422, "strength"),
        ({"include_quotes": "no"}, 422, "include_quotes"),
        ({"texts": "Al runs."}, 422, "texts"),
        ({"texts": [""] * (MAX_TEXTS + 1)}, 413, "10,000 texts"),
        ({"texts": ["x" * MAX_BODY_BYTES]}, 413, "bytes"),
    ]:
        answer = ask(client, "Al runs.", **fields)
        assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), cause
    assert client.post("/rewrite", content=b"{").status_code == 400
    assert client.post("/rewrite", content=iter([b" " * MAX_BODY_BYTES, b"{}"])).status_code == 413
    assert client.get("/styles", headers={"Origin": "https://example.com"}).status_code == 403
    assert not shouter.batches and ask(client).json() == {"results": []}


def test_a_token_guards_all_but_health_and_docs(serve):
    client = serve(token="right")
    assert [client.get(path).status_code for path in ("/health", "/docs", "/styles")] == [
        200,
        200,
        401,
    ]
    body = client.get("/openapi.json").json()["paths"]["/rewrite"]["post"]["requestBody"]
    assert {*all_options()} < {*body["content"]["application/json"]["schema"]["properties"]}
    for token, status in (("wrong", 401), ("right", 200)):
        client.headers["Authorization"] = f"Bearer {token}"
        assert ask(client, "Al runs.").status_code == status


def test_another_address_needs_a_token(capsys, monkeypatch):
    monkeypatch.delenv("HF_STYLE_TOKEN", raising=False)
    monkeypatch.setattr("hf_style.web.hosting.listen", lambda *_: pytest.fail("it would listen"))
    assert "needs a token" in refusal(capsys, "serve", "--host", "0.0.0.0")
