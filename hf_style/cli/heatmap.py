"""`hf-style heatmap`."""

from pathlib import Path

from hf_style.core.atomic import atomic_write
from hf_style.core.errors import UserError
from hf_style.core.flags import Parser
from hf_style.core.options import RewriteOptions
from hf_style.rewriting.engines import load_folder, locate

IMAGE_SUFFIXES = (".png", ".svg", ".pdf")


def main(argv: list[str]) -> None:
    parser = Parser(
        prog="hf-style heatmap",
        description="Draw a deletion model's salience, or an LSTM's attention, for a sentence.",
    )
    parser.add_argument("text", metavar="TEXT")
    parser.add_argument("--model", required=True, help="a run's folder or a Hub id")
    parser.add_argument("--to", required=True, metavar="STYLE", help="the style to write")
    parser.add_argument("--from", dest="source", metavar="STYLE", help="the sentence's style")
    parser.add_argument("--output", required=True, type=Path, metavar="FILE", help="the image")
    args = parser.parse_args(argv)
    if args.output.suffix.lower() not in IMAGE_SUFFIXES:
        raise UserError(f"--output must end in {', '.join(IMAGE_SUFFIXES)}.")
    engine = load_folder(locate(args.model))

    from hf_style.metrics.heatmaps import heat_map

    figure = heat_map(engine, args.text, RewriteOptions(to=args.to, source=args.source)).figure()
    with atomic_write(args.output) as draft:
        figure.savefig(draft, dpi=150)
