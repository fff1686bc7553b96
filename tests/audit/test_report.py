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
from derivations.terms import sqrt
half = define("half", [x], x / 2)
axiom = cited("axiom", claim=gamma(x) > 0, assuming=[x > 0], source="a book")
statement("wrong", claim=half(x) <= x**2, expect="refuted", weight="substantive", erratum="{MARKUP}", repair="right")
statement("{MARKUP}", claim=Var("{MARKUP}") / x <= Var("{MARKUP}") / x, expect="ill-defined", title="{MARKUP}")
many = sum(x / k for k in range(1, 40))
statement("long", claim=sqrt(many / (1 + many)) >= 0, assuming=[x > 0], title="It costs $5 to show $x^2$")

@lemma(assuming=[x >= 1], claim=half(x) <= x**2)
def below(proof):
    proof.conclude(by=half)

@theorem("right", claim=half(x) <= x**2 + gamma(x), assuming=[x >= 1])
def right(proof):
    proof.calc(half(x), le(x**2, by=below), le(x**2 + gamma(x), by=axiom))
"""
# The report sits in a frame of a set width. This script looks at it, uses the filter, and writes down what it saw.
HARNESS = """<!DOCTYPE html><meta charset="utf-8"><script>
function look(frame) {
  const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  const visible = selector => all(selector).filter(one => one.checkVisibility());
  const shown = () => visible("#claims article > .statement").map(one => one.parentNode.dataset.verdict);
  const target = link => page.getElementById(link.getAttribute("href").slice(1));
  const printed = () => visible(".proof li").length, onScreen = printed();
  const print = [...page.styleSheets[0].cssRules].find(rule => rule.conditionText == "print");
  print.media.mediaText = "all";
  const inPrint = printed();
  print.media.mediaText = "print";
  all("details").forEach(one => one.open = true);
  const [top, bottom] = [...visible("mfrac")[0].children].map(one => one.getBoundingClientRect());
  const seen = {
    first: page.querySelector("section").id, all: shown(), mine: all("#mine").length,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    cut: all(".formula").filter(one => one.scrollWidth > one.clientWidth + 2).length,
    stacked: top.bottom <= bottom.top, changed: visible(".after .changed").map(one => one.textContent).join(""),
    steps: [onScreen, inPrint], symbol: target(page.querySelector("math a")).className,
    reasons: all(".proof a").map(link => target(link).id),
    requests: frame.contentWindow.performance.getEntriesByType("resource").length,
  };
  page.getElementById("only-refuted").click();
  seen.filtered = shown();
  seen.dangling = all("a").filter(link => !target(link)?.checkVisibility()).length;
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
@pytest.mark.parametrize("width", [1280, 390])
def test_in_a_browser(page, width, tmp_path):
    assert seen_in_browser(page, width, tmp_path) == {
        "first": "results",
        "all": ["assumed", "refuted", "ill-defined", "proved", "proved", "proved"],
        "filtered": ["refuted"],
        "mine": 0,
        "overflow": 0,
        "cut": 0,
        "stacked": True,
        "changed": "x≥1+Γ(x)",
        "steps": [0, page.count("<li style")],
        "symbol": "symbol",
        "reasons": ["symbol-1", "claim-below", "claim-axiom"],
        "requests": 0,
        "dangling": 0,
    }


def test_the_page_stands_alone_and_keeps_text_as_text(page, tmp_path):
    assert not re.search(r"<script|<b id|https?://|src=", page) and str(tmp_path) not in page
    assert "proved, assuming axiom" in page and "left side" in page
    assert "It costs $5 to show <math><msup>" in page and "recogni" not in page


def test_a_fault_that_nobody_expected_comes_first(claims_file, command, tmp_path):
    body = "statement('known', claim=x < 0, expect='refuted', weight='substantive')\nstatement('news', claim=x > 0)"
    assert command("report", claims_file(body), "-o", tmp_path / "report.html").status == 1
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.index("news fails") < page.index("known fails") and str(tmp_path) not in page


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
