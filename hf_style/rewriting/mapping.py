"""Rewrite a column of a `datasets` dataset."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from datasets import ClassLabel, Features, IterableDataset, Value

from hf_style.core.errors import UserError


@dataclass
class ColumnRewrite:
    """The function for `Dataset.map`, which hashes it to find its cache."""

    rewriter: Any
    column: str
    output_column: str
    to: Any
    to_column: str | None
    options: dict[str, Any]

    def apply(self, dataset: Any, num_proc: int | None) -> Any:
        if isinstance(dataset, dict):
            return type(dataset)({k: self.apply(split, num_proc) for k, split in dataset.items()})
        added = {
            self.output_column: Value("string"),
            "changed": Value("bool"),
            "confidence": Value("float64"),
        }
        features, names = dataset.features, None  # a stream may not know its features
        if features:
            self._check(list(features), list(added))
            label = features.get(self.to_column)
            names = label.names if isinstance(label, ClassLabel) else None
        settings = {} if isinstance(dataset, IterableDataset) else {"num_proc": num_proc}
        return dataset.map(
            self,
            batched=True,
            fn_kwargs={"names": names},
            features=Features({**features, **added}) if features else None,
            **settings,
        )

    def __call__(self, batch: Any, names: list[str] | None) -> dict[str, list[Any]]:
        self._check(list(batch.keys()), [self.output_column, "changed", "confidence"])
        texts = list(batch[self.column])
        targets = list(batch[self.to_column]) if self.to_column else [self.to] * len(texts)
        rows_by_target = defaultdict(list)
        for row, (text, target) in enumerate(zip(texts, targets, strict=True)):
            if names and target is not None:
                target = names[target] if target >= 0 else None
            if text is not None and target is not None and target != "":
                rows_by_target[tuple(target) if isinstance(target, list) else target].append(row)
        rewrites, changed, confidences = list(texts), [False] * len(texts), [1.0] * len(texts)
        for target, rows in rows_by_target.items():
            results = self.rewriter.rewrite_many(
                [texts[r] for r in rows], to=target, **self.options
            )
            for row, result in zip(rows, results, strict=True):
                rewrites[row], changed[row] = result.text, result.changed
                confidences[row] = result.confidence
        return {self.output_column: rewrites, "changed": changed, "confidence": confidences}

    def _check(self, columns: list[str], added: list[str]) -> None:
        for keyword, name in (("column", self.column), ("to_column", self.to_column)):
            if name and name not in columns:
                raise UserError(
                    f"The dataset has no column {name!r}; it has {', '.join(columns)}. "
                    f"Name the right one with {keyword}=."
                )
        if taken := [name for name in added if name in columns]:
            raise UserError(f"The dataset already has a column {taken[0]!r}. Rename or remove it.")
