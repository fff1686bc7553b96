"""What pyproject.toml declares is what the source imports."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
IMPORT = re.compile(r"^ *(?:from (\w+)[\w.]* import |import (\w+)[\w.]*(?: as \w+)?$)", re.MULTILINE)


def named(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def test_every_imported_package_is_declared():
    extras = [requirement for extra in PROJECT["optional-dependencies"].values() for requirement in extra]
    declared = set(map(named, PROJECT["dependencies"] + extras)) | {"distributed"}  # which dask[distributed] brings
    sources = [path for package in ("derivations", "numeric") for path in (ROOT / package).rglob("*.py")]
    imported = {"".join(match) for path in sources for match in IMPORT.findall(path.read_text(encoding="utf-8"))}
    providers = packages_distributions()
    installed = (imported & providers.keys()) - sys.stdlib_module_names - {"derivations", "numeric"}
    assert "numpy" in installed
    assert [name for name in installed if declared.isdisjoint(map(named, providers[name]))] == []


def test_every_dependency_has_a_floor():
    assert [requirement for requirement in PROJECT["dependencies"] if ">=" not in requirement] == []
