"""Every example in the README, the docs and the docstrings runs, and every link between the pages leads somewhere."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SOURCES = [path for package in ("derivations", "numeric") for path in sorted((ROOT / package).rglob("*.py"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def named(path):
    return str(path.relative_to(ROOT))


def text(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if "```pycon" in text(page)], ids=named)
def test_page(page, tmp_path, monkeypatch):
    for extra in re.findall(
        r"\b(pandas|sklearn|matplotlib|dask|statsmodels)\b", " ".join(re.findall(">>> .*", text(page)))
    ):
        pytest.importorskip(extra)
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", text(page), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {"__name__": "example"}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert attempted and not failed


@pytest.mark.parametrize("source", [source for source in SOURCES if ">>> " in text(source)], ids=named)
def test_docstrings(source):
    name = ".".join(source.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    failed, attempted = doctest.testmod(importlib.import_module(name), optionflags=FLAGS)
    assert attempted and not failed


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text(page), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
