"""An evaluation as tables of strings, for the terminal and the report alike."""

from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size

from hf_style.metrics.base import SentenceMetric
from hf_style.metrics.bootstrap import CONFIDENCE
from hf_style.metrics.evaluation import Evaluation, Group

SIGNIFICANCE = 0.05


@dataclass
class Cell:
    score: str
    interval: str = ""
    differs: bool = False  # from the first system, significantly


@dataclass
class Table:
    title: str
    columns: list[str]
    rows: dict[str, list[Cell]]


def overall_table(evaluation: Evaluation) -> Table:
    def cell(name: str, metric: SentenceMetric) -> Cell:
        low, high = (_figure(end, metric) for end in evaluation.intervals[name][metric.key])
        p_value = evaluation.p_values.get(name, {}).get(metric.key, 1)
        score = _figure(evaluation.scores[name][metric.key], metric)
        return Cell(score, f"{low}, {high}", p_value < SIGNIFICANCE)

    case_set = evaluation.case_set
    return Table(
        f"{case_set.data}, {case_set.split} (n = {len(case_set.cases):,})",
        _columns(evaluation),
        {name: [cell(name, metric) for metric in evaluation.metrics] for name in evaluation.scores},
    )


def group_tables(evaluation: Evaluation, groups: dict[str, Group]) -> list[Table]:
    """None for a single group, which would repeat the overall table."""
    return [
        Table(
            f"{title} (n = {group.count:,})",
            _columns(evaluation),
            {
                name: [Cell(_figure(scores[metric.key], metric)) for metric in evaluation.metrics]
                for name, scores in group.scores.items()
            },
        )
        for title, group in groups.items()
        if len(groups) > 1
    ]


def legend(evaluation: Evaluation) -> str:
    return (
        f"Under each score is its {CONFIDENCE}% bootstrap interval. * differs from "
        f"{next(iter(evaluation.scores))} with p < {SIGNIFICANCE} in a paired test."
    )


def as_text(table: Table, width: int) -> str:
    """Columns that don't fit in `width` continue in a block below."""
    has_intervals = any(cell.interval for cells in table.rows.values() for cell in cells)
    lines = [["system", *(f"{title} " for title in table.columns)]]
    for name, cells in table.rows.items():
        lines.append([name, *(cell.score + ("*" if cell.differs else " ") for cell in cells)])
        if has_intervals:
            lines.append(["", *(f"{cell.interval} " for cell in cells)])
    names, *columns = zip(*lines, strict=True)
    margin = [set_cell_size(name, max(map(cell_len, names))) for name in names]
    blocks = [margin]
    for column in columns:
        size = max(map(len, column)) + 2
        if blocks[-1] is not margin and len(blocks[-1][0]) + size > width:
            blocks.append(margin)
        blocks[-1] = [
            line + text.rjust(size) for line, text in zip(blocks[-1], column, strict=True)
        ]
    return f"{table.title}\n" + "\n\n".join("\n".join(map(str.rstrip, block)) for block in blocks)


def _columns(evaluation: Evaluation) -> list[str]:
    return [metric.title for metric in evaluation.metrics]


def _figure(value: float, metric: SentenceMetric) -> str:
    return f"{value:.{metric.decimals}f}"
