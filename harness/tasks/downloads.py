"""Named sources: a local copy, or one checked download."""

import io
import shutil
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from harness.errors import DataUnavailableError, HarnessError, first_line
from harness.locations import cache_folder, is_offline, local_data_folder
from harness.tasks.schema import Source

_ARCHIVES = (".tar.gz", ".tgz", ".tar", ".zip")


def source_files(name: str, source: Source, pattern: str) -> list[Path]:
    """The files of a source that match a glob, from HARNESS_DATA or else from its download."""
    if ".." in Path(pattern).parts or Path(pattern).is_absolute():
        raise HarnessError(f"{name}:{pattern} points outside its source.", "Remove the '..'.")
    local = local_data_folder()
    if local and (files := _matches(local / name, pattern)):
        return files
    if source.url is None:
        raise DataUnavailableError(
            f"{name}/{pattern} is not on this machine, and has no download ({source.licence}).",
            f"Put your copy in $HARNESS_DATA/{name}/.",
        )
    checksum = source.sha256 if isinstance(source.sha256, str) else source.sha256.get(pattern, "")
    if not checksum.isalnum():
        raise HarnessError(f"The source {name} has no sha256 for {pattern}.", "Add one.")
    url = source.url.replace("{file}", pattern).replace("{name}", Path(pattern).name)
    folder = cache_folder() / "data" / f"{name}-{checksum[:16]}"
    remedy = f"put a copy of {url} (unpacked, if an archive) in $HARNESS_DATA/{name}/."
    if not folder.is_dir():
        if is_offline():
            raise DataUnavailableError(
                f"{name}/{pattern} is not on this machine, and HARNESS_OFFLINE forbids downloads.",
                f"Unset it, or {remedy}",
            )
        sys.stderr.write(f"Downloading {name} from {url}\nLicence: {source.licence}\n")
        try:
            _download(url, checksum, folder, Path(pattern).name)
        except (OSError, ValueError, EOFError, tarfile.TarError, zipfile.BadZipFile) as error:
            raise DataUnavailableError(
                f"Could not download {name}: {first_line(error)}.", f"Try again, or {remedy}"
            ) from None
    files = _matches(folder, pattern if url.endswith(_ARCHIVES) else Path(pattern).name)
    if not files:
        raise DataUnavailableError(f"The download of {name} has no {pattern}.", f"Please {remedy}")
    return files


def _matches(folder: Path, pattern: str) -> list[Path]:
    """Archives often wrap their files in one more folder, so look there too."""
    found = sorted(folder.glob(pattern)) or sorted(folder.glob(f"data/{pattern}"))
    if not found and len(children := list(folder.glob("*"))) == 1:
        found = sorted(children[0].glob(pattern))
    return [path for path in found if path.is_file() and not path.name.startswith(".")]


def _download(url: str, checksum: str, folder: Path, file_name: str) -> None:
    """Fill `folder` in one rename, so that an interrupted download leaves nothing behind."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        staged = Path(scratch, "content")
        is_archive = url.endswith(_ARCHIVES)
        file = pooch.retrieve(
            url,
            f"sha256:{checksum}",
            fname="archive" if is_archive else file_name,
            path=scratch if is_archive else staged,
            progressbar=True,
        )
        if url.endswith(".zip"):
            with zipfile.ZipFile(file) as zipped:
                zipped.extractall(staged)  # noqa: S202 - zipfile drops '..' from names
        elif is_archive:
            _untar(file, staged)
        try:
            staged.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another run got there first
                raise


def _untar(file: str, folder: Path) -> None:
    """Only plain files that stay inside the folder. Early Python 3.11 has no filter for this."""
    with tarfile.open(file) as archive:
        for member in archive:
            path = (folder / member.name).resolve()
            if member.isfile() and path.is_relative_to(folder.resolve()):
                path.parent.mkdir(parents=True, exist_ok=True)
                with archive.extractfile(member) or io.BytesIO() as source, path.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
