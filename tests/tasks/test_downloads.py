"""Named sources, against a server on loopback."""

import hashlib
import shutil
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from harness import HarnessError
from harness.tasks.task import load_task
from tests.support.tasks import ROWS, write_task


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Makes a task whose data is served in a given form."""
    monkeypatch.delenv("HARNESS_OFFLINE")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    folder = tmp_path / "served"
    (folder / "data").mkdir(parents=True)
    write_task(ROWS, "rows", folder / "data")
    for form in ("gztar", "zip"):
        shutil.make_archive(str(folder / "release"), form, folder, "data")
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)
    )
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def task(name, checksum=None):
        source = {
            "url": f"http://127.0.0.1:{server.server_port}/{name}",
            "sha256": checksum or hashlib.sha256((folder / name).read_bytes()).hexdigest(),
            "licence": "CC0 1.0",
        }
        return write_task([], dataset_path="facts:rows.jsonl", sources={"facts": source})

    yield task
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize("name", ["data/rows.jsonl", "release.tar.gz", "release.zip"])
def test_a_source_is_downloaded_once_with_its_licence_shown(served, name, capsys):
    task = served(name)
    assert len(load_task(task).items) == len(ROWS)
    assert "Licence: CC0 1.0" in capsys.readouterr().err
    shutil.rmtree("served")
    assert len(load_task(task).items) == len(ROWS)


@pytest.mark.parametrize(("name", "cause"), [("release.zip", "SHA256"), ("absent.zip", "404")])
def test_a_failed_download_is_explained_and_never_kept(served, name, cause):
    for _ in range(2):
        with pytest.raises(
            HarnessError, match=f"Could not download facts: .*{cause}.*HARNESS_DATA"
        ):
            load_task(served(name, "0" * 64))


def test_a_local_copy_comes_first_and_offline_forbids_the_download(served, monkeypatch):
    task = served("release.zip")
    monkeypatch.setenv("HARNESS_OFFLINE", "1")
    with pytest.raises(HarnessError, match="HARNESS_OFFLINE forbids"):
        load_task(task)
    Path("local/facts").mkdir(parents=True)
    write_task(ROWS[:2], "rows", "local/facts")
    monkeypatch.setenv("HARNESS_DATA", "local")
    assert len(load_task(task).items) == 2


def test_an_archive_cannot_write_outside_its_folder(served, tmp_path):
    with tarfile.open("served/odd.tar", "w") as archive:
        for name in ("rows.jsonl", "../" * 20 + f"{tmp_path}/escaped"):
            archive.add("served/data/rows.jsonl", name)
    assert len(load_task(served("odd.tar")).items) == len(ROWS)
    assert not Path("escaped").exists()
