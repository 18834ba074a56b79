"""Build the whole site from an installed package, with no clone."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

# What a build reads. pyproject.toml puts these in the wheel, beside the package.
FOLDERS = "docs", "scripts", "theme"
FILES = "mkdocs.yml", "mkdocs.es.yml", "package.json", "package-lock.json"
MANIFEST = ".semigrad-site"  # marks a folder as a build's output, and lists what the build wrote


def build(directory: Path) -> None:
    """Build the site into a folder that is new, empty, or the output of an earlier build.

    Results are cached for the next build, in the user's cache folder. Nothing in `directory`
    changes unless the build succeeds, and files that were added to earlier output stay.

    Raises:
        ValueError: If `directory` holds something else.
        ImportError: If the `docs` extra is missing.
        OSError: If Node is missing, or the build fails.
    """
    _check_output(directory)
    npm = _check_prerequisites()
    from filelock import FileLock  # comes with the docs extra

    work = user_cache_path("semigrad", ensure_exists=True) / "site"
    with FileLock(work.with_suffix(".lock")):
        _copy_sources(work)
        _run(work, npm, "install", "--omit=dev", "--no-audit", "--no-fund", "--loglevel=error")
        _run(work, sys.executable, "-m", "mkdocs", "build", "--strict")
        publish(work / "site", directory)


def publish(built: Path, directory: Path) -> None:
    """Copy a built site into `directory`, in place of the files that the last one wrote."""
    _check_output(directory)
    directory.mkdir(parents=True, exist_ok=True)
    manifest = directory / MANIFEST
    earlier = manifest.read_text(encoding="utf-8").splitlines() if manifest.exists() else []
    for name in _files(directory).intersection(earlier):
        (directory / name).unlink()
    manifest.write_text("\n".join(sorted(_files(built))), encoding="utf-8")
    shutil.copytree(built, directory, dirs_exist_ok=True)


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _check_output(directory: Path) -> None:
    if not directory.exists() or (directory / MANIFEST).is_file():
        return
    if not directory.is_dir() or any(directory.iterdir()):
        raise ValueError(f"{directory} is not this command's output: choose a new or empty folder")


def _check_prerequisites() -> str:
    """Return the path of npm."""
    if not all(map(find_spec, ["material", "mkdocs_jupyter", "mkdocstrings", "filelock"])):
        raise ImportError('the site needs the docs extra: pip install "PATH_TO_SEMIGRAD[docs]"')
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm) or int(subprocess.check_output([node, "-v"])[1:].split(b".")[0]) < 20:
        raise FileNotFoundError("the site needs Node 20 or newer, with npm")
    return npm


def _copy_sources(work: Path) -> None:
    package = Path(__file__).resolve().parent
    in_checkout = package.parent.name == "src"
    sources = package.parents[1] if in_checkout else package.with_name("semigrad_site")
    work.mkdir(exist_ok=True)
    for folder in FOLDERS:
        shutil.rmtree(work / folder, ignore_errors=True)
        shutil.copytree(sources / folder, work / folder)
    for file in FILES:
        shutil.copyfile(sources / file, work / file)


def _run(work: Path, *command: str) -> None:
    if subprocess.run(command, cwd=work).returncode:
        raise ChildProcessError(f"`{' '.join(command)}` failed in {work}: see above")
