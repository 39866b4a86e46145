"""Build every bundled model and corpus as a Hub repository, and publish them under one account.

python recipes/publish.py ACCOUNT [--dry-run]

Yelp's corpus is left out, as its terms forbid passing it on.
"""

import json
import re
import shutil
from pathlib import Path

from hf_style.cli import dataset
from hf_style.cli.guard import run
from hf_style.core.errors import UserError
from hf_style.core.flags import Parser, spellings
from hf_style.core.registry import built_in_models
from hf_style.corpora.folders import CARD, listed_files
from hf_style.hub.cards import as_code
from hf_style.hub.publish import MODEL_FILES, check_can_publish, publish
from hf_style.models.flatten import write_code
from hf_style.rewriting.engines import PRETRAINED

CARDS = Path(__file__).parents[1] / "model_cards"
MODELS = sorted(path.parent.name for path in PRETRAINED.glob("*/config.json"))
CORPORA = {f"{name}-pairs": name for name in dataset.NAMES if name != "yelp"}
METADATA = """---
language: en
library_name: transformers
license: other
license_name: hf-style-bundled-weights
tags: [hf-style, style-transfer]
---"""
EXAMPLE = """from hf_style import Rewriter

model = {repo_id!r}
print(Rewriter.from_pretrained(model).rewrite("The soup is cold.", to={style!r}).text)"""


def main(argv: list[str] | None = None) -> None:
    parser = Parser(description=__doc__)
    add = parser.add_argument
    add("account", help="a user or an organisation; each repository is ACCOUNT/hf-style-NAME")
    add(*spellings("dry_run"), action="store_true", help="list the files; build no corpus")
    add("--private", action="store_true", help="create private repositories")
    add("--only", nargs="+", choices=[*MODELS, *CORPORA], default=[*MODELS, *CORPORA])
    add(*spellings("output_dir"), type=Path, default=Path("runs/hub"), help="where to build")
    add("--sources", nargs="+", default=[], help="the corpora's texts (default: download them)")
    args = parser.parse_args(argv)
    repositories = {name: f"{args.account}/hf-style-{name}" for name in args.only}
    for name, repo_id in {} if args.dry_run else repositories.items():
        kind = "dataset" if name in CORPORA else "model"
        check_can_publish(repo_id, private=args.private, kind=kind)
    for name, repo_id in repositories.items():
        folder = args.output_dir / name
        if name in MODELS:
            build_model(name, repo_id, folder)
        elif not listed_files(folder):
            argv = [CORPORA[name], str(folder), *["--sources"] * bool(args.sources), *args.sources]
            if args.dry_run:
                print(f"{repo_id}: to be built by `hf-style dataset {' '.join(argv)}`")
                continue
            dataset.main(argv)
        files = publish(folder, repo_id, private=args.private, dry_run=args.dry_run)
        size = sum((folder / file).stat().st_size for file in files)
        print(f"{repo_id}: {len(files)} files, {size / 1e6:.1f} MB, from {folder}")


def build_model(name: str, repo_id: str, folder: Path) -> None:
    """A copy with a card, and with its code in place of imports from the package."""
    files = [path for path in (PRETRAINED / name).iterdir() if path.is_file()]
    if unknown := [path.name for path in files if not MODEL_FILES.fullmatch(path.name)]:
        raise UserError(f"{name} has a file that `publish` would leave out: {unknown[0]}.")
    folder.mkdir(parents=True, exist_ok=True)
    for stale in (path for path in folder.iterdir() if MODEL_FILES.fullmatch(path.name)):
        stale.unlink()
    for path in files:
        shutil.copy(path, folder)
    styles = json.loads((folder / "config.json").read_bytes()).get("styles", [])
    if (folder / "classes.py").exists():
        write_code([f"hf_style.pretrained.{name}.classes"], styles, folder)
        (folder / f"hf_style_pretrained_{name}_classes.py").replace(folder / "classes.py")
    sections = [METADATA, _without_local_links(CARDS / f"{name}.md")]
    if any(name == (model.folder or key) for key, model in built_in_models().items()) and styles:
        sections += ["## Use", as_code(EXAMPLE.format(repo_id=repo_id, style=styles[-1]), "python")]
    sections.append("#" + _without_local_links(PRETRAINED / "TERMS.md"))
    (folder / CARD).write_text("\n\n".join(sections) + "\n", encoding="utf-8", newline="\n")


def _without_local_links(path: Path) -> str:
    return re.sub(r"\[([^\]]+)\]\((?!https?:)[^)]+\)", r"\1", path.read_text("utf-8").strip())


if __name__ == "__main__":
    run(main)
