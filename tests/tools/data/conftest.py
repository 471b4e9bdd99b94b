import os
from pathlib import Path

import pytest

from tools.data.wordnet import DEFAULT_FOLDER, WordNet


@pytest.fixture(scope="session")
def wordnet() -> WordNet:
    if not (DEFAULT_FOLDER / "data.noun").is_file():
        pytest.skip("needs Debian's wordnet-base")
    return WordNet()


@pytest.fixture
def reference_data() -> Path:
    folder = Path(os.environ.get("HARNESS_DATA", ""))
    if not all((folder / name).is_dir() for name in ("facts", "wikipedia")):
        pytest.skip("needs facts/ and wikipedia/ in HARNESS_DATA")
    return folder
