"""What `dataset_scripts/yelp.py` runs."""

import logging

from hf_style.cli.options import add_publishing_arguments, publishing
from hf_style.core.flags import Parser, spellings

logger = logging.getLogger(__name__)


def main(argv: list[str] | None = None) -> None:
    parser = Parser(description="Write the Yelp corpus as Parquet with a card.")
    parser.add_argument(*spellings("data_dir"), help="the Yelp files (default: download them)")
    parser.add_argument(*spellings("output_dir"), required=True, help="the dataset's folder")
    add_publishing_arguments(parser)
    args = parser.parse_args(argv)

    from hf_style.corpora.yelp_folder import write_yelp

    with publishing(args):
        write_yelp(args.output_dir, args.data_dir)
        logger.info(f"Saved the dataset in {args.output_dir}.")
