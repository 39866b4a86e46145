"""`hf-style serve`."""

import logging
import os
from contextlib import closing
from importlib.util import find_spec

from hf_style.core.cores import core_count
from hf_style.core.errors import UserError
from hf_style.core.flags import Parser, spellings
from hf_style.web.models import Models, default_models

logger = logging.getLogger(__name__)

TOKEN_VARIABLE = "HF_STYLE_TOKEN"
MAX_PROCESSES = 60  # Windows allows no more


def main(argv: list[str]) -> None:
    parser = Parser(prog="hf-style serve", description="Answer POST /rewrite over HTTP.")
    add = parser.add_argument
    add("--model", action="extend", nargs="+", help="those to load (default: each style's own)")
    add("--host", default="127.0.0.1", help="any other than this machine's loopback needs a token")
    add("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")
    add("--token", help=f"that callers must send (default: ${TOKEN_VARIABLE}, which `ps` hides)")
    add("--device", help="cpu (the default), cuda, cuda:1 ...")
    add(*spellings("num_proc"), type=int, metavar="N", help="processes (default: one a core)")
    add(*spellings("max_queue"), type=int, default=256, metavar="N", help="default: 256 requests")
    args = parser.parse_args(argv)
    if args.num_proc is not None and not 1 <= args.num_proc <= MAX_PROCESSES:
        raise UserError(f"--num-proc must be from 1 to {MAX_PROCESSES}.")
    if args.max_queue < 1:
        raise UserError("--max-queue must be at least 1.")
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise UserError("The server needs FastAPI. Install it with: pip install 'hf-style[serve]'")
    from hf_style.web.batching import Batcher
    from hf_style.web.hosting import is_loopback, listen, run
    from hf_style.web.server import server_app

    token = (args.token or os.environ.get(TOKEN_VARIABLE, "")).strip()
    if not token and not is_loopback(args.host):
        raise UserError(
            f"Other machines could reach {args.host or 'that address'}, so it needs a token. "
            f"Set {TOKEN_VARIABLE} to a long random string."
        )
    with listen(args.host, [args.port]) as listener:
        models = _loaded(args.model, args.device)
        num_proc = args.num_proc or min(core_count(), 8)
        with closing(Batcher(models, num_proc, args.max_queue)) as batcher:
            run(server_app(models, batcher, token), listener, f"Serving {', '.join(models.names)}")


def _loaded(named: list[str] | None, device: str | None) -> Models:
    models = Models(named or default_models(), device)
    for name in models.names:
        try:
            models.engine(name)
        except UserError as error:
            if named or len(models.names) == 1:
                raise
            logger.warning(f"warning: serving without {name}: {error}")
            models.remove(name)
    return models
