import os
from typing import NamedTuple

import pytest
from hypothesis import settings

os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
os.environ["HARNESS_OFFLINE"] = "1"
if data := os.environ.get("HARNESS_DATA"):
    os.environ["HARNESS_DATA"] = os.path.abspath(data)  # noqa: PTH100

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def own_folders(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    """Run a command in this process."""
    from harness.cli import main

    def run(*words, status=0):
        capsys.readouterr()
        ran = Ran(main(list(map(str, words))), *capsys.readouterr())
        assert ran.status == status, ran.err
        return ran

    return run


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """The folder of a tiny model, saved once."""
    from tests.support.models import save

    root = tmp_path_factory.mktemp("models")
    return lambda family: root / family if (root / family).exists() else save(family, root / family)
