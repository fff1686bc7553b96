"""Errata by root cause, the status of results, and the map of a user's folder."""

import json

import pytest

from derivations.report.markdown import cost, sentence

CLAIMS = """
from derivations import Paper, erratum
Paper("On *halves*", "Nobody, 2001")
half = define("half", [x], x / 2)
statement("first", claim=half(x) <= x, expect="refuted", repair="mended", title="<b>Halving</b> | $x/2$")
statement("second", claim=half(x) <= 2 * x, expect="refuted")
statement("mended", claim=x / 2 <= x, assuming=[x >= 0])
statement("third", claim=x <= x + 1)
erratum("sign", weight="edge", claims=["first", "second"], error="The sign of $x$ is forgotten.")
"""


@pytest.fixture
def folder(claims_file, tmp_path):
    claims_file(CLAIMS, "halves.py")
    return tmp_path


def test_two_faults_with_one_cause_are_one_erratum(folder, command):
    audit = json.loads(command("check", folder, "--json").out)
    assert [(one["id"], one["weight"], one["claims"]) for one in audit["errata"]] == [
        ("sign", "edge", ["first", "second"])
    ]
    assert {one["name"]: one["status"] for one in audit["results"]} == {
        "first": "holds once mended",
        "second": "fails",
        "third": "holds as printed",
    }


def test_an_erratum_cannot_list_a_sound_claim(folder, claims_file, command):
    claims_file("from derivations import erratum\nerratum('e', weight='slip', claims=['third'], error='None.')")
    done = command("check", folder)
    assert done.status == 1 and "the erratum e lists third" in done.out


def test_the_map_of_a_folder(folder, command):
    assert command("map", folder, "--check").status == 1
    assert command("map", folder).status == command("map", folder, "--check").status == 0
    text = (folder / "paper_map.md").read_text(encoding="utf-8")
    assert r"On \*halves\*" in text and r"\<b\>Halving\</b\> \| $`x/2`$" in text and str(folder) not in text
    assert "(paper_map/halves.md#first)" in text
    assert 'id="first"' in (folder / "paper_map" / "halves.md").read_text(encoding="utf-8")


def test_only_generated_pages_are_replaced_or_removed(folder, command):
    (folder / "paper_map.md").write_text("My own notes")
    done = command("map", folder)
    assert done.status == 2 and "move it away" in done.err and (folder / "paper_map.md").read_text() == "My own notes"
    (folder / "paper_map.md").unlink()
    command("map", folder)
    pages = folder / "paper_map"
    (pages / "gone.md").write_bytes((pages / "halves.md").read_bytes())
    (pages / "notes.md").write_text("My own notes")
    command("map", folder)
    assert sorted(path.name for path in pages.iterdir()) == ["halves.md", "notes.md"]


def test_the_cost_of_a_page():
    assert cost(sentence(r"It costs $5, and $\frac{a}{b}$ or $c$.") + "\n```math\n\\sqrt{x}\n```\n") == 3 + 1 + 2
