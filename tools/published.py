"""Rewrite what is generated: the JSON Schemas, the plot, and the marked tables of the docs."""

import json
import re
from pathlib import Path

from harness.cli.schemas import FORMATS, json_schema
from harness.files import write_text
from harness.reporting.leaderboard import build_leaderboard
from harness.reporting.paper import paper_tables
from harness.reporting.plots import size_plot
from harness.reporting.storage import read_results
from harness.reporting.summaries import board_table

ROOT = Path(__file__).parents[1]


def generated_files() -> dict[Path, str]:
    """Each file, and what it should hold."""
    results = read_results([ROOT / "leaderboard"])
    core = build_leaderboard(results).benchmarks["core"]
    files = {
        ROOT / "schemas" / f"{name}.schema.json": json.dumps(json_schema(name), indent=1) + "\n"
        for name in FORMATS
    }
    files[ROOT / "docs/score-by-size.svg"] = size_plot(core)
    tables = {
        "README.md": board_table("core", core, 5).markdown(),
        "docs/paper.md": "\n".join(table.markdown() for table in paper_tables(results)),
        "docs/cage.md": (ROOT / "experiments/cage/report.md").read_text(encoding="utf-8"),
    }
    for name, table in tables.items():
        before, _, after = re.split(
            "<!-- /?generated -->", (ROOT / name).read_text(encoding="utf-8")
        )
        files[ROOT / name] = f"{before}<!-- generated -->\n{table}<!-- /generated -->{after}"
    return files


if __name__ == "__main__":
    for path, text in generated_files().items():
        write_text(path, text)
