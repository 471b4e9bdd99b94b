import pytest

from harness.reporting.storage import read_results, write_result
from tests.support.tasks import ROOT


@pytest.fixture(scope="session")
def published():
    return read_results([ROOT / "leaderboard"])


@pytest.fixture
def submit(published, tmp_path):
    """Copies a published model's `core` results into results/, under another name."""

    def copy(name="hf:mine", model="gpt2", **changes):
        paths = []
        for file in published:
            result = file.result
            if result.model.name.endswith(f"/{model}") and "negation_score" in result.metrics:
                renamed = {"model": result.model.model_copy(update={"name": name})}
                copied = result.model_copy(update=renamed | changes)
                paths.append(write_result(tmp_path / "results", copied, file.outcomes))
        return paths

    return copy
