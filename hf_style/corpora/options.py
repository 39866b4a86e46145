"""Where a corpus is and how to read it."""

from dataclasses import dataclass

from hf_style.core.flags import option


@dataclass
class DataOptions:
    data: str = option(
        "yelp",
        "yelp, demo, a folder of NAME.SPLIT.LABEL files, a CSV, TSV, JSON Lines, Parquet or "
        "Excel file, or a Hub dataset id",
    )
    data_config: str | None = option(None, "the dataset's config, such as shen or labelled")
    text_column: str | None = option(None, "the column of texts, if not text, sentence or source")
    label_column: str | None = option(None, "the column of styles, if not label or style")
    target_column: str | None = option(None, "in parallel data, the column of rewrites")
    label_names: list[str] | None = option(None, "the names of numbered labels, in order")
    leave_out_origins: list[str] | None = option(None, "drop the rows with these in `origin`")
    encoding: str = option("utf-8", "the encoding of text files")

    def __post_init__(self) -> None:
        if self.label_names:
            names = ",".join(self.label_names).split(",")
            self.label_names = [name.strip() for name in names if name.strip()]
