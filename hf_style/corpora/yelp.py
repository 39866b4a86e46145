"""The Yelp sentiment corpus, in the splits of Shen et al. (2017) and Li et al. (2018)."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import datasets

from hf_style.core.errors import UserError
from hf_style.corpora.builders import run_builder
from hf_style.corpora.label_files import find_label_files, find_references, read_references
from hf_style.formats.text_files import read_lines

logger = logging.getLogger(__name__)

STYLES = ["negative", "positive"]
LABELS = ("0", "1")
SPLIT_FILES = {"train": "train", "validation": "dev", "test": "test"}
GITHUB = "https://raw.githubusercontent.com"
REPOSITORIES = {
    "li": "lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4",
    "shen": "shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63",
}
REFERENCES = "luofuli/DualRL/f412d903de683cf00ca471a1e413f916911a811c/references/yelp"

Files = dict[str, list[Path]]  # by label


@dataclass
class YelpConfig(datasets.BuilderConfig):
    base_url: str = GITHUB


@dataclass
class YelpFiles:
    splits: dict[str, Files]
    references: Files
    tests: list[Path]  # of every config: Li's test sentences are all in Shen's dev split


class Yelp(datasets.GeneratorBasedBuilder):
    """Rows of `text`, `label` and `references`. No test sentence is in another split."""

    BUILDER_CONFIG_CLASS = YelpConfig
    BUILDER_CONFIGS = [YelpConfig(name=name) for name in REPOSITORIES]
    DEFAULT_CONFIG_NAME = "li"

    def _info(self) -> datasets.DatasetInfo:
        features = {
            "text": datasets.Value("string"),
            "label": datasets.ClassLabel(names=STYLES),
            "references": datasets.List(datasets.Value("string")),
        }
        return datasets.DatasetInfo(features=datasets.Features(features))

    def _split_generators(self, manager: datasets.DownloadManager) -> list[Any]:
        files = self._local() if self.config.data_dir else self._downloaded(manager)
        tests = {_key(line) for path in files.tests for line in read_lines(path)}
        return [
            datasets.SplitGenerator(
                name=split,
                gen_kwargs={
                    "files": files.splits[split],
                    "references": files.references if split == "test" else {},
                    "held_out": set() if split == "test" else tests,
                },
            )
            for split in SPLIT_FILES
            if split in files.splits
        ]

    def _local(self) -> YelpFiles:
        folder = Path(self.config.data_dir)
        splits = find_label_files(folder) if folder.is_dir() else {}
        if set(splits.get("train", ())) != set(LABELS):
            raise UserError(f"{folder} lacks sentiment.train.0 and sentiment.train.1.")
        tests = [p for s in splits if "test" in s for paths in splits[s].values() for p in paths]
        if self.config.name == "shen" and "shen_test_head" in splits:
            return YelpFiles({**splits, "test": splits["shen_test_head"]}, {}, tests)
        references = {label: find_references(folder, label) for label in LABELS}
        return YelpFiles(splits, references, tests)

    def _downloaded(self, manager: datasets.DownloadManager) -> YelpFiles:
        def fetch(*stems: str) -> Files:
            urls = {n: [f"{self.config.base_url}/{stem}.{n}" for stem in stems] for n in LABELS}
            try:
                return {n: list(map(Path, paths)) for n, paths in manager.download(urls).items()}
            except OSError:
                raise UserError(
                    f"Couldn't download {self.config.base_url}/{stems[0]}.0. Give a folder with "
                    "the Yelp files instead, or train on the built-in corpus with --data demo."
                ) from None

        def stem(config: str, split: str) -> str:
            return f"{REPOSITORIES[config]}/data/yelp/sentiment.{SPLIT_FILES[split]}"

        splits = {split: fetch(stem(self.config.name, split)) for split in SPLIT_FILES}
        tests = fetch(*(stem(config, "test") for config in REPOSITORIES))
        references = {}
        if self.config.name == "li":
            references = fetch(*(f"{REFERENCES}/reference{number}" for number in range(4)))
        return YelpFiles(splits, references, [path for paths in tests.values() for path in paths])

    def _generate_examples(
        self, files: Files, references: Files, held_out: set[str]
    ) -> Iterator[tuple[str, dict[str, Any]]]:
        leaks = 0
        for label, paths in files.items():
            lines = [line.strip() for path in paths for line in read_lines(path)]
            rewrites = read_references(references.get(label, []), len(lines))
            for number, (text, row_references) in enumerate(zip(lines, rewrites, strict=True)):
                if text and _key(text) in held_out:
                    leaks += 1
                elif text:
                    yield (
                        f"{label}-{number}",
                        {"text": text, "label": int(label), "references": row_references},
                    )
        if leaks:
            logger.warning(f"Left out {leaks:,} lines that are also test sentences.")


def _key(line: str) -> str:
    return "".join(line.lower().split())


def load_yelp(
    config: str = "li", data_dir: str | None = None, base_url: str = GITHUB
) -> datasets.DatasetDict:
    if config not in REPOSITORIES:
        raise UserError(f"Unknown Yelp config {config!r}. Choose {' or '.join(REPOSITORIES)}.")
    return run_builder(Yelp, config_name=config, data_dir=data_dir, base_url=base_url)
