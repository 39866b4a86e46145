"""Choose and load the metrics that a set of cases allows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hf_style.core.errors import UserError
from hf_style.corpora.vectors import load_vectors
from hf_style.metrics import catalogue, combined, overlap, pretrained, thesis
from hf_style.metrics.base import SentenceMetric
from hf_style.metrics.cases import CaseSet
from hf_style.metrics.scorers import label_key

REFERENCE_METRICS = ("exact_match", "sentence_bleu", "ref_bleu", "chrf", "g")


@dataclass(frozen=True, kw_only=True)
class SuiteOptions:
    """`None` takes the default. A default that can't be had gives a note; a choice, an error."""

    metrics: Sequence[str] | None = None
    classifier: str | None = None
    classifier_labels: Mapping[str, str] = field(default_factory=dict)
    language_model: str | None = None
    encoder: str | None = None
    acceptability: str | None = None
    acceptable_label: str | None = None
    judges: str | None = None
    vectors: str | None = None
    device: str | None = None


@dataclass
class Suite:
    metrics: list[SentenceMetric]
    notes: list[str]


class _LeftOut(Exception):
    """A metric lacks an input. The message says which."""


def load_suite(case_set: CaseSet, options: SuiteOptions) -> Suite:
    loader = _Loader(case_set, options)
    metrics = []
    left_out: dict[str, list[str]] = {}
    for key in dict.fromkeys(options.metrics or _default_keys(case_set, options)):
        try:
            metrics.append(loader.metric(key))
        except _LeftOut as reason:
            left_out.setdefault(str(reason), []).append(key)
    notes = [f"Left out {', '.join(keys)}. {reason}" for reason, keys in left_out.items()]
    if not metrics:
        raise UserError(f"No metric can be computed. {next(iter(left_out))}")
    return Suite(metrics, notes)


def _default_keys(case_set: CaseSet, options: SuiteOptions) -> list[str]:
    keys = [*(catalogue.PARALLEL_METRICS if case_set.is_parallel else ()), *catalogue.USUAL_METRICS]
    if options.judges:
        return [*keys, *catalogue.THESIS_METRICS]
    return [*keys, "content_preservation"] if options.vectors else keys


class _Loader:
    """Builds each metric once, so that those which are parts of others share their models."""

    def __init__(self, case_set: CaseSet, options: SuiteOptions) -> None:
        self._case_set = case_set
        self._options = options
        self._built: dict[str, SentenceMetric | _LeftOut] = {}

    def metric(self, key: str) -> Any:
        if key not in self._built:
            try:
                self._built[key] = self._build(key)
            except _LeftOut as reason:
                self._built[key] = reason
        if isinstance(built := self._built[key], _LeftOut):
            raise built
        return built

    def _build(self, key: str) -> SentenceMetric:
        options, device = self._options, self._options.device
        if key in REFERENCE_METRICS:
            self._require_references()
        builders: dict[str, Callable[[], SentenceMetric]] = {
            "exact_match": overlap.ExactMatch,
            "sentence_bleu": overlap.SentenceBleu,
            "ref_bleu": overlap.ReferenceBleu,
            "self_bleu": overlap.SelfBleu,
            "chrf": overlap.Chrf,
            "accuracy": self._accuracy,
            "perplexity": lambda: _chosen_or_default(
                pretrained.Perplexity,
                options.language_model,
                catalogue.LANGUAGE_MODEL,
                device=device,
            ),
            "similarity": lambda: _chosen_or_default(
                pretrained.Similarity, options.encoder, catalogue.SENTENCE_ENCODER, device=device
            ),
            "g": lambda: combined.GeometricMean(self.metric("accuracy")),
            "joint": self._joint,
            "transfer_strength": lambda: self._knowing_targets(
                thesis.TransferStrength(self._judges(), device=device)
            ),
            "fluency": lambda: thesis.Fluency(self._judges(), device=device),
            "content_preservation": lambda: thesis.ContentPreservation(
                _chosen_or_default(load_vectors, options.vectors, catalogue.WORD_VECTORS)
            ),
        }
        return builders[key]()

    def _require_references(self) -> None:
        cases = self._case_set.cases
        if n_missing := sum(not case.references for case in cases):
            which = "The" if n_missing == len(cases) else f"{n_missing:,} of the {len(cases):,}"
            raise _LeftOut(f"{which} {self._case_set.split} texts have no references.")

    def _accuracy(self) -> SentenceMetric:
        options = self._options
        labels = options.classifier_labels
        styles = {label_key(labels.get(style, style)) for style in self._case_set.styles}
        if not options.classifier and not styles <= {"negative", "positive"}:
            raise _LeftOut(
                "The styles aren't negative and positive, so name a --classifier that knows them."
            )
        accuracy = _chosen_or_default(
            pretrained.Accuracy,
            options.classifier,
            catalogue.SENTIMENT_CLASSIFIER,
            labels=labels,
            device=options.device,
        )
        return self._knowing_targets(accuracy)

    def _knowing_targets(self, accuracy: pretrained.Accuracy) -> SentenceMetric:
        for target in self._case_set.grouped(lambda case: case.target):
            accuracy.label_id(target)  # refuses now, before any model has been run
        return accuracy

    def _joint(self) -> SentenceMetric:
        options = self._options
        accuracy, similarity = self.metric("accuracy"), self.metric("similarity")
        if options.acceptability is None:
            return combined.JointScore(accuracy, similarity, self.metric("perplexity"))
        acceptability = combined.Acceptability(
            options.acceptability, label=options.acceptable_label, device=options.device
        )
        return combined.JointScore(accuracy, similarity, acceptability)

    def _judges(self) -> str:
        if not self._options.judges:
            raise _LeftOut("Train judges with `hf-style train judges` and pass them as --judges.")
        return self._options.judges


def _chosen_or_default(
    load: Callable[..., Any], chosen: str | None, default: str, **options: Any
) -> Any:
    try:
        return load(chosen or default, **options)
    except UserError as error:
        if chosen:
            raise
        raise _LeftOut(str(error)) from error
