"""Search, and installing what the site serves."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

SEARCHES = {  # a page that must be among the first three
    "": {
        "epsilon": "control/sarsa/",
        "ε-greedy": "control/sarsa/",
        "lambda": "further/traces/",
        "exploration": "control/sarsa/",
        "MountainCar": "reference/api/",
    },
    "es/": {
        "politica": "further/policy-gradient/",
        "pendulo": "primer/cart-pole/",
        "prediccion": "primer/prediction/",
        "épsilon": "control/sarsa/",
        "exploración": "control/sarsa/",
        "recompensa media": "control/average-reward/",
    },
}


def search(page, words):
    """Return the addresses of the pages that are found, best first."""
    box, results = page.locator("input[name=query]"), page.locator(".md-search-result__item")
    box.fill("")
    box.press("Backspace")
    expect(results).to_have_count(0)
    box.fill(words)
    box.press("End")
    expect(results.first).to_be_visible()
    return results.evaluate_all("all => all.map(item => item.querySelector('a').pathname)")


@pytest.mark.parametrize("edition", SEARCHES)
def test_a_search_leads_to_the_page_that_teaches_it(visit, edition, subtests):
    page = visit(edition)
    for words, path in SEARCHES[edition].items():
        with subtests.test(words):
            found = search(page, words)
            assert any(address.endswith(f"/{edition}{path}") for address in found[:3]), found


def test_the_index_keeps_words_with_digits_apart(visit):
    page = visit("")
    search(page, "sarsa")
    name = "edges => String(Object.assign(new lunr.TokenSet(), { edges }))"
    one_branch, two = {"0": {"id": 213}}, {"0": {"id": 2}, "1": {"id": 3}}
    assert page.workers[0].evaluate(name, one_branch) != page.workers[0].evaluate(name, two)


def test_a_spanish_search_puts_spanish_pages_first(visit, pages):
    found = [address.split("/es/")[1] for address in search(visit("es/"), "sarsa")]
    foreign = ["solo está en inglés" in pages[f"es/{path}"] for path in found]
    assert not foreign[0] and foreign == sorted(foreign)


def test_the_guides_commands_install_the_library_and_a_downloaded_notebook_runs(
    visit, home, tmp_path, monkeypatch
):
    """The library's dependencies are lent by this environment, which spares downloading them."""
    commands = visit("guides/install/").locator("article pre code").first.text_content()
    assert f"pip install {home}" in commands
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIP_NO_DEPS", "1")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    subprocess.run(["bash", "-ec", commands], check=True)
    packages = next(tmp_path.glob(".venv/lib/*/site-packages"))
    (packages / "lent.pth").write_text(sysconfig.get_path("purelib"))
    assert (packages / "semigrad_site/mkdocs.yml").exists()
    subprocess.run([".venv/bin/semigrad", "--help"], check=True)

    page = visit("notebooks/hill-climbing/")
    page.wait_for_load_state("networkidle")
    with page.expect_download() as download:
        page.locator(".notebook-download").click()
    assert download.value.suggested_filename == "hill-climbing.ipynb"
    notebook = nbformat.read(download.value.path(), as_version=4)
    assert f"]({home}hill-climbing/)" in notebook.cells[0].source
    assert notebook.cells[1].source.startswith(f"%pip install --quiet {home}")
    notebook.cells.append(nbformat.v4.new_code_cell("print(sg.__file__)"))
    launch = [str(tmp_path / ".venv/bin/python"), "-m", "ipykernel", "-f", "{connection_file}"]
    (kernel := tmp_path / "kernels/reader").mkdir(parents=True)
    (kernel / "kernel.json").write_text(json.dumps({"argv": launch, "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    NotebookClient(notebook, kernel_name="reader").execute()
    assert "ERROR" not in str(notebook.cells[1].outputs)
    assert notebook.cells[-1].outputs[0].text.startswith(str(packages))
