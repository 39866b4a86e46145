"""`hf-style demo`."""

from importlib.util import find_spec

from hf_style.core.errors import UserError
from hf_style.core.flags import Parser
from hf_style.core.registry import built_in_models
from hf_style.web.models import Models, default_models

PORTS = range(7860, 7960)


def main(argv: list[str]) -> None:
    description = "Rewrite and review text in a page, on this machine only."
    parser = Parser(prog="hf-style demo", description=description)
    add = parser.add_argument
    add("--model", action="extend", nargs="+", default=[], help="more models, beside the bundled")
    add("--port", type=int, help=f"default: the first free one from {PORTS[0]}")
    add("--device", help="cpu (the default), cuda, cuda:1 ...")
    args = parser.parse_args(argv)
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise UserError("The page needs FastAPI. Install it with: pip install 'hf-style[demo]'")
    from hf_style.web.hosting import listen, run
    from hf_style.web.page import page_app

    with listen("127.0.0.1", PORTS if args.port is None else [args.port]) as listener:
        checkpoints = [name for name, model in built_in_models().items() if not model.load]
        models = Models([*args.model, *default_models(), *checkpoints], args.device)
        for name in models.names[: len(set(args.model))]:
            models.engine(name)  # a wrong name is refused now
        run(page_app(models), listener, "The page is")
