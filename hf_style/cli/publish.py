"""`hf-style publish`."""

from pathlib import Path

from hf_style.core.flags import Parser, spellings


def main(argv: list[str]) -> None:
    parser = Parser(
        prog="hf-style publish", description="Upload a finished model or dataset to the Hub."
    )
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("repo_id", metavar="REPO_ID", help="OWNER/NAME")
    parser.add_argument("--private", action="store_true", help="create a private repository")
    parser.add_argument(*spellings("dry_run"), action="store_true", help="only list the files")
    args = parser.parse_args(argv)

    from hf_style.hub.publish import publish

    print("\n".join(publish(args.folder, args.repo_id, private=args.private, dry_run=args.dry_run)))
