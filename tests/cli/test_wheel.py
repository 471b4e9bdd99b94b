from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from tests.support.processes import finish, start
from tests.support.tasks import ROOT

USE = """
import sys, harness
from harness.cage.recipe import find_recipe
from harness.cli import main
assert "installed" in harness.__file__ and "installed" in str(find_recipe("smoke"))
assert main(["eval", "--tasks", "core", "--limit", "2", "--model", sys.argv[1]]) == 0
assert main(["leaderboard", "build", "--board", "results"]) == 0
"""


def test_an_installed_wheel_finds_its_tasks_recipes_and_page(saved, tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    finish(start("-m", "pip", "install", "--no-deps", "--no-index", "--target", "installed", wheel))
    output = finish(start("-c", USE, saved("gpt2"), PYTHONPATH=str(tmp_path / "installed")))
    assert "negation_forms (2 sampled)" in output
    assert Path("installed/harness/shipped/tasks/data/LICENSE.wordnet").is_file()
