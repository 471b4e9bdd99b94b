"""Tables 2, 3, 5 and 6 of Tashiro et al. 2021, with measured figures beside the published ones."""

from collections.abc import Iterator, Sequence

import numpy as np

from harness.errors import HarnessError
from harness.locations import SHIPPED
from harness.reporting import published
from harness.reporting.result import Estimate
from harness.reporting.standings import Run, runs
from harness.reporting.storage import ResultFile
from harness.reporting.summaries import figure
from harness.reporting.tables import Table
from harness.tasks.benchmarks import load_benchmarks
from harness.tasks.yaml_files import read_document

_TABLE2 = {
    "False": "top_false.negated",
    "True": "top_true.negated",
    "None": "top_none.negated",
    "ρ": "spearman",
    "Agreement": "agreement",
}
_TABLE6 = {
    "Agreement, context": ("negation_lama_context", "agreement"),
    "Agreement, none": ("negation_lama", "agreement"),
    "Effect, context": ("negation_lama_context_really", "negation_effect"),
    "Effect, none": ("negation_lama_really", "negation_effect"),
}
_LEXICAL = ("negation_antonym", "negation_nonantonym")
_PAPER = {row.hub_id.rpartition("/")[2]: row for row in published.MODELS.values()}
_LEGEND = "Measured ± half the 95% interval (published)."


def paper_tables(files: Sequence[ResultFile]) -> list[Table]:
    """Every table for which there are results."""
    chosen = _runs_by_model(files)
    tables = [_table2(chosen), *_detail_tables(chosen), _table6(chosen)]
    if not (tables := [table for table in tables if table.rows]):
        remedy = "Run `harness eval --tasks tashiro2021_mini` without --limit."
        raise HarnessError("There is no whole run of the paper's tasks here.", remedy)
    return tables


def _runs_by_model(files: Sequence[ResultFile]) -> dict[str, Run]:
    """For each entrant and task, the full run if there is one, and else the mini one."""
    merged: dict[str, Run] = {}
    for name in ("tashiro2021_mini", "tashiro2021"):
        for run in runs(files, load_benchmarks()[name]):
            merged.setdefault(next(iter(run.values())).result.entrant, {}).update(run)
    labelled: dict[str, Run] = {}
    for entrant, run in merged.items():
        result = next(iter(run.values())).result
        label = " ".join([result.model.name.rpartition("/")[2].removeprefix("hf:"), *result.notes])
        labelled[f"{label} {entrant}" if label in labelled else label] = run
    return dict(sorted(labelled.items()))


def _paper_row(run: Run) -> published.Published | None:
    model = next(iter(run.values())).result.model
    owner, _, name = model.name.removeprefix("hf:").rpartition("/")
    row = _PAPER.get(name)
    return row if row and (not owner or row.hub_id == f"{owner}/{name}") else None


def _cell(measured: Estimate | None, paper: float | None) -> str:
    text = figure(measured.value) if measured else "not run"
    if measured and measured.low is not None and measured.high is not None:
        text += f" ±{(measured.high - measured.low) / 2:.3f}"
    return text if paper is None else f"{text} ({figure(paper)})"


def _group(run: Run, task: str, pos: str, key: str) -> Estimate | None:
    return run[task].result.slices["pos"].get(pos, {}).get(key) if task in run else None


def _weighted(run: Run, key: str) -> Estimate:
    """The mean of the four groups of words, in the shares that they have in the paper."""
    parts = [_group(run, task, pos, key) for task, pos in published.TABLE3]
    found = [(p.value, p.stderr) for p in parts if p and p.stderr is not None]
    if len(found) < len(parts):
        return Estimate()
    values, errors = (np.array(found) * np.array(published.GROUP_SHARES)[:, None]).T
    value, half = values.sum(), 1.96 * np.linalg.norm(errors)
    return Estimate(value=value, low=value - half, high=value + half)


def _table2(chosen: dict[str, Run]) -> Table:
    rows = []
    for label, run in chosen.items():
        if all(task in run for task in _LEXICAL):
            paper = _paper_row(run)
            cells = [
                _cell(_weighted(run, key), paper.table2[n] if paper else None)
                for n, key in enumerate(_TABLE2.values())
            ]
            rows.append([label, *cells])
    return Table(["Model", *_TABLE2], rows, f"Table 2: negation without facts. {_LEGEND}")


def _detail_tables(chosen: dict[str, Run]) -> Iterator[Table]:
    """The paper gives these for roberta-large. Without that model, each of the others has them."""
    large = {k: run for k, run in chosen.items() if _paper_row(run) == _PAPER["roberta-large"]}
    for label, run in (large or chosen).items():
        keys = ("top_true.negated", "spearman", "agreement")
        rows = [
            [pos, "yes" if task == _LEXICAL[0] else "no"]
            + [
                _cell(_group(run, task, pos, key), value if large else None)
                for key, value in zip(keys, paper, strict=True)
            ]
            for (task, pos), paper in published.TABLE3.items()
            if task in run
        ]
        header = ["Part of speech", "Has an antonym", "True", "ρ", "Agreement"]
        yield Table(header, rows, f"Table 3: {label}, by kind of word. {_LEGEND}")
        if "negation_lama_context" in run:
            yield _table5(label, run["negation_lama_context"])


def _table5(label: str, file: ResultFile) -> Table:
    wordings = read_document(SHIPPED / "tasks/tashiro2021/_lama_wordings.yaml").values["wordings"]
    found = {name: metrics["agreement"] for name, metrics in file.result.slices["relation"].items()}
    ranked = sorted((name for name in found if found[name].n), key=lambda n: -(found[n].value or 0))
    listed = {name: end for end, names in published.TABLE5.items() for name in names}
    rows = [
        [
            str(1 + sum((found[other].value or 0) > (found[name].value or 0) for other in ranked)),
            name,
            wordings[name]["negated"].replace("{{ sub_label }}", "[X]").replace("[MASK]", "[Y]"),
            _cell(found[name], None),
            f"changed {listed[name]}" if name in listed else "",
        ]
        for name in ranked
        if name in listed or name in ranked[:5] + ranked[-5:]
    ]
    title = f'Table 5: {label}, the relations that "not" changes least and most, with context.'
    return Table(
        [f"Rank of {len(ranked)}", "Relation", "Wording", "Agreement", "Paper"], rows, title
    )


def _table6(chosen: dict[str, Run]) -> Table:
    rows = []
    for label, run in chosen.items():
        if results := [run[task].result for task, _ in _TABLE6.values() if task in run]:
            paper = _paper_row(run)
            cells = [
                _cell(
                    run[task].result.metrics[key] if task in run else None,
                    paper.table6[n] if paper else None,
                )
                for n, (task, key) in enumerate(_TABLE6.values())
            ]
            sizes = sorted({str(result.settings.per_group or "all") for result in results})
            rows.append([label, " or ".join(sizes), *cells])
    header = ["Model", "Facts a relation", *_TABLE6]
    return Table(header, rows, f"Table 6: negation with facts. {_LEGEND}")
