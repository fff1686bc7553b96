"""The HTML report, as text and in headless Chromium."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from derivations.report.markdown import code, table
from derivations.report.mathml import typeset

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
MARKUP = "<b id=mine>bold</b> & 'so' on"
CLAIMS = f"""
axiom = cited("axiom", claim=gamma(x) > 0, assuming=[x > 0], source="a book")
statement("wrong", claim=x / 2 <= x**2, expect="refuted", weight="edge", erratum="{MARKUP}", repair="right")
statement("{MARKUP}", claim=Var("{MARKUP}") / x <= Var("{MARKUP}") / x, expect="ill-defined", title="{MARKUP}")
statement("long", claim=sum(x / k for k in range(1, 40)) <= 5 * x, assuming=[x > 0])

@theorem("right", claim=x / 2 <= x**2 + gamma(x), assuming=[x >= 1])
def right(proof):
    proof.calc(x / 2, le(x**2), le(x**2 + gamma(x), by=axiom))
"""
# The report sits in a frame of a set width. This script looks at it, uses the filter, and writes down what it saw.
HARNESS = """<!DOCTYPE html><meta charset="utf-8"><script>
function look(frame) {
  const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  const shown = () => all("#claims article").filter(one => one.checkVisibility()).map(one => one.dataset.verdict);
  const box = element => element.getBoundingClientRect();
  page.head.insertAdjacentHTML("beforeend", "<style>article { content-visibility: visible }</style>");
  all("details").forEach(one => one.open = true);
  const [top, bottom] = [...page.querySelector("mfrac").children].map(box);
  const [printed, repaired] = all(".pair > div").map(box);
  const seen = {
    first: page.querySelector("section").id, all: shown(), mine: all("#mine").length,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    stacked: top.bottom <= bottom.top, beside: printed.right <= repaired.left,
    steps: all(".proof li").length, edges: all("svg .edge").length,
    requests: frame.contentWindow.performance.getEntriesByType("resource").length,
    dangling: all("a").map(one => one.getAttribute("href").slice(1)).filter(id => !page.getElementById(id)),
  };
  page.getElementById("only-refuted").click();
  seen.filtered = shown();
  document.body.replaceChildren(Object.assign(document.createElement("output"), {textContent: JSON.stringify(seen)}));
}
</script><iframe width="WIDTH" height="800" onload="look(this)" srcdoc="PAGE"></iframe>"""


@pytest.fixture
def page(claims_file, command, tmp_path):
    done = command("report", claims_file(CLAIMS), "-o", tmp_path / "report.html")
    assert done.status == 0, done.out
    return (tmp_path / "report.html").read_text(encoding="utf-8")


def seen_in_browser(page, width, folder):
    (folder / "harness.html").write_text(
        HARNESS.replace("WIDTH", str(width)).replace("PAGE", html.escape(page)), "utf-8"
    )
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    flags += " disable-sync dump-dom" + " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    options = [*(f"--{flag}" for flag in flags.split()), "--host-resolver-rules=MAP * ~NOTFOUND"]
    command = [BROWSER, *options, f"--user-data-dir={folder / 'profile'}", (folder / "harness.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=180, check=True).stdout
    return json.loads(html.unescape(re.search("<output>(.*)</output>", dom)[1]))


@pytest.mark.skipif(BROWSER is None, reason="no Chromium or Chrome is on PATH")
@pytest.mark.parametrize("width", [1280, 360])
def test_in_a_browser(page, width, tmp_path):
    assert seen_in_browser(page, width, tmp_path) == {
        "first": "errata",
        "all": ["assumed", "refuted", "ill-defined", "proved", "proved"],
        "filtered": ["refuted"],
        "mine": 0,
        "overflow": 0,
        "stacked": True,
        "beside": width > 1000,
        "steps": 3,
        "edges": 1,
        "requests": 0,
        "dangling": [],
    }


def test_the_page_stands_alone_and_keeps_text_as_text(page):
    assert not re.search(r"<script|<b id|https?://|src=", page)
    assert "proved, assuming axiom" in page and "left side" in page


def test_another_file_is_not_overwritten(claims_file, command):
    file = claims_file("statement('a', claim=x <= x + 1)")
    done = command("report", file, "-o", file)
    assert done.status == 2 and "is not a report" in done.err
    assert command("check", file).status == 0


def test_a_template_cannot_add_markup():
    assert "<b>" not in typeset(r"\text{<b>x</b>}") and "href" not in typeset(r"\href{page.html}{x}")
    assert typeset(r"\left( <b>") == r"<code>\left( &lt;b&gt;</code>"


def test_a_bar_stays_inside_its_markdown_cell():
    assert table(["a"], [[code("|M| `x`")]]).splitlines()[2] == r"| `` \|M\| `x` `` |"
