"""The manual says what the product does."""

import re
import shlex
from pathlib import Path

from harness.metrics.definitions import METRICS
from harness.scoring.options import ModelOptions
from harness.tasks.schema import TaskConfig
from tests.support.tasks import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_tutorial_runs_as_written(cli):
    commands = 0
    for kind, block in re.findall(r"```(sh|yaml|python)\n(.*?)```", page("tutorial.md"), re.DOTALL):
        if kind == "yaml":
            Path(block.split()[1]).write_text(block, encoding="utf-8")  # its first line names it
        elif kind == "python":
            exec(block, {})
        else:
            for line in block.splitlines():
                commands += 1
                assert cli(*shlex.split(line)[1:]).out
    assert commands >= 5


def test_the_reference_names_every_key_metric_and_option():
    pages = {
        "task-files.md": TaskConfig.model_fields,
        "metrics.md": METRICS,
        "running.md": ModelOptions.model_fields,
    }
    assert not [
        (name, key) for name, keys in pages.items() for key in keys if f"`{key}`" not in page(name)
    ]


def test_links_lead_to_files():
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8")):
            assert (path.parent / target).exists(), f"{path.name}: {target}"
