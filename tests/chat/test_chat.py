"""Against a server on loopback that answers as each test tells it to."""

import http.server
import json
import os
import signal
import threading
import time
from types import SimpleNamespace

import pytest
from support import cli, refusal, serving

from hf_style import Rewriter, UserError
from hf_style.chat import client, engine


@pytest.fixture
def server(monkeypatch, tmp_path):
    state = SimpleNamespace(requests=[], keys=set(), busy=0, busiest=0, waits=[])
    state.answer = lambda text: text.replace("purchase", "buy")
    lock = threading.Lock()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            with lock:
                state.requests.append(request)
                state.keys.add(self.headers["Authorization"])
                state.busy += 1
                state.busiest = max(state.busiest, state.busy)
            answer = state.answer(request["messages"][-1]["content"])
            with lock:
                state.busy -= 1
            body = {"choices": [{"message": {"content": answer}, "finish_reason": "stop"}]}
            if isinstance(answer, int):
                body = {"error": f"no luck with {self.headers['Authorization']}"}
            self.send_response(answer if isinstance(answer, int) else 200)
            self.send_header("Retry-After", "7")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *arguments):
            pass

    monkeypatch.setattr(client, "time", SimpleNamespace(sleep=state.waits.append))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    monkeypatch.setattr("huggingface_hub.cached_assets_path", lambda *a, **k: tmp_path / "cache")
    for name in ("HF_STYLE_API_KEY", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    with serving(Handler) as state.url:
        state.rewrite = lambda text, **options: Rewriter.from_pretrained(
            "small", endpoint=state.url, **options
        ).rewrite(text, to="plain English")
        yield state


def test_an_answer_becomes_edits_and_the_hub_token_stays_at_home(server, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    result = server.rewrite("We purchase\nmilk at @shop.", examples=[("Commence.", "Start.")])
    assert result.text == "We buy\nmilk at @shop." and len(result.edits) == 1
    (request,) = server.requests
    system, *turns = (message["content"] for message in request["messages"])
    assert request["model"] == "small" and "plain English" in system and "@shop" in system
    assert turns[:2] == ["Commence.", "Start."] and "hf_private" not in str(server.keys)


@pytest.mark.parametrize(
    "answer",
    [
        "We buy milk.",
        "Sure! Here is a plainer one: We buy milk at @shop.",
        "We buy milk at @shop.\n\nI used a shorter word.",
        "I can't help with @shop.",
        "",
    ],
)
def test_an_answer_that_loses_a_span_or_chats_is_declined(server, answer):
    server.answer = lambda text: answer
    result = server.rewrite("We purchase milk at @shop.")
    assert not result.changed and result.notes[0].kind == "declined"


def test_a_question_is_not_replaced_by_its_answer(server):
    server.answer = lambda text: "The shop opens at nine."
    assert not server.rewrite("When does the shop open?").changed


def test_it_waits_as_a_busy_server_asks(server):
    answers = iter([429, 503, "We buy it."])
    server.answer = lambda text: next(answers)
    assert server.rewrite("We purchase it.").text == "We buy it." and server.waits == [7, 7]


@pytest.mark.parametrize("status", [400, 401, 404, 500])
def test_an_error_never_shows_the_key(server, monkeypatch, status):
    monkeypatch.setenv("HF_STYLE_API_KEY", "secret-key")
    server.answer = lambda text: status
    with pytest.raises(UserError, match=str(status)) as caught:
        server.rewrite("We purchase it.")
    assert server.keys == {"Bearer secret-key"} and "secret" not in str(caught.value)


def test_a_long_file_goes_on_from_where_it_stopped(server, tmp_path, capsys):
    (tmp_path / "in.txt").write_text("".join(f"We purchase {n} eggs.\n" for n in range(10, 70)))
    (tmp_path / "pairs.csv").write_text("plain;hard\nStart.;Commence.\n")
    command = ["rewrite", "--endpoint", server.url, "--model", "small", "--to", "plain"]
    command += ["--examples", tmp_path / "pairs.csv"]
    command += ["--input", tmp_path / "in.txt", "--output", tmp_path / "out.txt"]
    working = server.answer
    server.answer = lambda text: time.sleep(0.01) or (404 if "60" in text else working(text))
    assert "404" in refusal(capsys, *command)
    assert 1 < server.busiest <= engine.REQUESTS_AT_ONCE and not (tmp_path / "out.txt").exists()
    server.requests.clear()
    server.answer = working
    cli(*command)
    assert (tmp_path / "out.txt").read_text().count("We buy") == 60 and len(server.requests) <= 10
    assert server.requests[0]["messages"][1]["content"] == "Commence."
    assert not list((tmp_path / "cache").iterdir())


@pytest.mark.skipif(os.name == "nt", reason="sends a signal")
def test_a_stop_does_not_wait_for_a_stalled_server(server):
    released, main = threading.Event(), threading.main_thread().ident

    def stall(text):
        signal.pthread_kill(main, signal.SIGINT)
        released.wait(20)
        return text

    server.answer = stall
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            server.rewrite("We purchase it.")
        assert server.busy == 1
    finally:
        released.set()
        signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("flag", ["--output", "--doubts"])
def test_the_examples_are_never_overwritten(server, tmp_path, capsys, flag):
    (pairs := tmp_path / "pairs.csv").write_text("hard,plain\nCommence.,Start.\n")
    command = ["rewrite", "--endpoint", server.url, "--model", "small", "--to", "plain", "Go."]
    assert "overwrite" in refusal(capsys, *command, "--examples", pairs, flag, pairs)
