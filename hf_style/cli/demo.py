"""`hf-style demo`."""

import os
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from hf_style.core.errors import UserError
from hf_style.core.flags import Parser
from hf_style.rewriting.rewriter import Rewriter

MAX_UPLOAD = "50mb"


def main(argv: list[str]) -> None:
    parser = Parser(prog="hf-style demo", description="Try models in a page, on this machine only.")
    add = parser.add_argument
    add("--model", action="extend", nargs="+", default=[], help="more models, beside the bundled")
    add("--port", type=int, help="default: the first free one from 7860")
    add("--device", help="cpu (the default), cuda, cuda:1 ...")
    args = parser.parse_args(argv)
    if args.port is not None and not 0 < args.port < 2**16:
        raise UserError(f"--port must be from 1 to 65535, not {args.port}.")
    if not find_spec("gradio"):
        raise UserError("The demo needs Gradio. Install it with: pip install 'hf-style[demo]'")
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
    names = dict.fromkeys(["tense", "sentiment", *args.model])
    rewriters = {name: Rewriter.from_pretrained(name, device=args.device) for name in names}

    with TemporaryDirectory(prefix="hf-style-") as scratch:
        os.environ["GRADIO_TEMP_DIR"] = scratch  # so that uploads leave with the server
        from hf_style.web.page import THEME, DemoPage

        DemoPage(rewriters, Path(scratch)).blocks().launch(
            server_name="127.0.0.1",
            server_port=args.port,
            share=False,
            ssr_mode=False,
            max_file_size=MAX_UPLOAD,
            theme=THEME,
            footer_links=[],
        )
