"""The pytest plugin, in a project of its own."""

import subprocess
import sys


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", "-v", "-p", "no:cacheprovider", "-p", "no:hypothesispytest", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=300, check=False)


def test_claims_are_collected_and_named_by_id(claims_file, tmp_path):
    claims_file("beside = statement('from-beside', claim=x < x + 1)", "notes.py")
    claims_file(
        """
        from notes import beside
        statement("lemma-2.1", claim=x <= x**2, expect="refuted")
        statement("lemma-2.2", claim=x <= x**2)
        statement("left-out", claim=x <= x**2)
        """,
        "test_lemmas.py",
    )
    done = run_pytest(tmp_path, "-k", "lemma-2 or from-beside")
    assert done.returncode == 1
    for line in ("[lemma-2.1] PASSED", "[lemma-2.2] FAILED", "[from-beside] PASSED", "2 refuted, 1 proved", "x = "):
        assert line in done.stdout


def test_a_star_or_a_module_brings_all_of_its_claims(claims_file, tmp_path):
    claims_file("statement('deepest', claim=x < x + 1)", "deeper.py")
    claims_file("from deeper import *\n__all__ = []\nstatement('bare', claim=x < x + 1)", "notes.py")
    claims_file("statement('other', claim=x < x + 1)", "others.py")
    claims_file("whole = chain('steps', x < x + 1, x + 1 < x + 2)", "chained.py")
    claims_file("import others\nfrom notes import *\nfrom chained import whole", "test_all.py")
    listed = run_pytest(tmp_path, "--collect-only").stdout
    assert all(f"claim[{id_}]" in listed for id_ in ("deepest", "bare", "other", "steps", "steps.1", "steps.2"))


def test_a_named_folder_is_a_paper_and_its_other_scripts_are_not_run(claims_file, tmp_path):
    claims_file("kept = statement('kept', claim=x < x + 1)\nstatement('wrong', claim=x < 0)", "section.py")
    (tmp_path / "simulate.py").write_text("raise SystemExit('it was run')")
    done = run_pytest(tmp_path, ".")
    assert "[kept] PASSED" in done.stdout and "[wrong] FAILED" in done.stdout and "1 failed, 1 passed" in done.stdout


def test_a_run_without_claims_imports_only_the_plugin(tmp_path):
    (tmp_path / "test_plain.py").write_text(
        "import sys\n"
        "def test_modules():\n"
        "    assert {name for name in sys.modules if 'derivations' in name.split('.')} "
        "== {'derivations', 'derivations.plugin'}\n"
    )
    done = run_pytest(tmp_path)
    assert done.returncode == 0, done.stdout
    assert "verdicts" not in done.stdout
