"""What the playground loads from the site itself: Pyodide, attrs and the library's wheel."""

import base64
import hashlib
import json
import shutil
import subprocess
import tarfile
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from mkdocs.exceptions import PluginError

from docs.tools.pages import ROOT

# To upgrade, change both: `npm view pyodide@VERSION dist.integrity` gives the digest.
PYODIDE = "314.0.8"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
IMPORTED = ["pyodide.mjs", "pyodide.asm.mjs"]
FETCHED = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
CACHE = ROOT / ".cache"


def install(folder: Path) -> None:
    """Fill the folder, and write the manifest from which the worker finds everything."""
    pyodide = folder / f"pyodide-{PYODIDE}"
    pyodide.mkdir(parents=True, exist_ok=True)
    with tarfile.open(_npm_package()) as package:
        for name in IMPORTED + FETCHED:
            (pyodide / name).write_bytes(package.extractfile(f"package/{name}").read())
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    archives = [_attrs(folder), Path(wheel)]
    fetched = [*archives, *(pyodide / name for name in FETCHED)]
    manifest = {
        "pyodide": pyodide.name,
        "archives": [archive.name for archive in archives],
        "bytes": sum(path.stat().st_size for path in fetched),
    }
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def _npm_package() -> Path:
    package = CACHE / f"pyodide-{PYODIDE}.tgz"
    if not _is_genuine(package):
        if not (npm := shutil.which("npm")):
            raise PluginError("The playground takes Pyodide from npm: install Node.js first.")
        CACHE.mkdir(exist_ok=True)
        command = [npm, "pack", f"pyodide@{PYODIDE}", "--loglevel=error"]
        if subprocess.run(command, cwd=CACHE, stdout=subprocess.DEVNULL).returncode:
            raise PluginError(f"npm could not fetch Pyodide {PYODIDE}.")
        if not _is_genuine(package):
            raise PluginError(f"{package} does not have the pinned digest.")
    return package


def _is_genuine(package: Path) -> bool:
    digest = base64.b64decode(SHA512)
    return package.exists() and hashlib.sha512(package.read_bytes()).digest() == digest


def _attrs(folder: Path) -> Path:
    """The installed attrs, which is pure Python, with its licence."""
    attrs = distribution("attrs")
    path = folder / f"attrs-{attrs.version}.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in attrs.files:
            if file.suffix == ".py" or file.name in ("LICENSE", "METADATA"):
                archive.writestr(file.as_posix(), file.read_binary())
    return path
