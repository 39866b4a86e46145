"""`hf-style serve` under concurrent clients, against `hf-style rewrite` on the same sentences.

    python benchmarks/server_throughput.py [--sentences N] [--clients N] [--texts N ...]

The clients share the machine's cores with the server. Every answer is checked against the
command's row. The command's time includes its start, so use enough sentences to dwarf that.
"""

import argparse
import asyncio
import gzip
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SENTENCES = Path(__file__).resolve().parents[2] / "shared/data/sentences/tatoeba.txt.gz"
COMMAND = [sys.executable, "-m", "hf_style"]


def run_command(sentences, args):
    """The rewrites, and the seconds that the whole process took."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        source.write_text("".join(json.dumps({"text": text}) + "\n" for text in sentences))
        flags = ["--model", args.model, "--to", args.to, "--input", source, "--output", target]
        started = time.perf_counter()
        subprocess.run([*COMMAND, "rewrite", *flags], check=True, stderr=subprocess.DEVNULL)
        seconds = time.perf_counter() - started
        return [json.loads(row)["rewrite"] for row in target.read_bytes().splitlines()], seconds


async def run_clients(port, sentences, size, args):
    """The rewrites, with None for each one lost, and every request's seconds."""
    rewrites, waits = [None] * len(sentences), []
    starts = iter(range(0, len(sentences), size))

    async def client():  # bare sockets, so that the clients take little of the machine
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for start in starts:
            body = json.dumps({"texts": sentences[start : start + size], "to": args.to}).encode()
            head = f"POST /rewrite HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}"
            sent = time.perf_counter()
            writer.write(head.encode() + b"\r\n\r\n" + body)
            head = await reader.readuntil(b"\r\n\r\n")
            answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            waits.append(time.perf_counter() - sent)
            for row, result in enumerate(json.loads(answer).get("results", []), start):
                rewrites[row] = result["text"]
        writer.close()

    await asyncio.gather(*(client() for _ in range(args.clients)))
    return rewrites, sorted(waits)


def run_server(sentences, size, args):
    argv = [*COMMAND, "serve", "--model", args.model, "--port", "0"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"127.0.0.1:(\d+)", server.stdout.readline())[1])
            started = time.perf_counter()
            rewrites, waits = asyncio.run(run_clients(port, sentences, size, args))
            return rewrites, waits, time.perf_counter() - started
        finally:
            server.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=20_000)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--texts", type=int, nargs="+", default=[1, 16], help="in a request")
    parser.add_argument("--model", default="tense")
    parser.add_argument("--to", default="past")
    args = parser.parse_args()
    with gzip.open(SENTENCES, "rt", encoding="utf-8") as file:
        sentences = random.Random(0).sample(file.read().splitlines(), args.sentences)
    expected, baseline = run_command(sentences, args)
    print(f"command: {len(sentences) / baseline:.0f} sentences a second")
    for size in args.texts:
        rewrites, waits, seconds = run_server(sentences, size, args)
        different = sum(got not in (None, row) for got, row in zip(rewrites, expected, strict=True))
        print(
            f"server, {args.clients} clients, {size} a request: {len(sentences) / seconds:.0f} a "
            f"second, {baseline / seconds:.0%} of the command; {rewrites.count(None)} lost, "
            f"{different} different; median wait {waits[len(waits) // 2] * 1000:.0f} ms"
        )


if __name__ == "__main__":
    main()
