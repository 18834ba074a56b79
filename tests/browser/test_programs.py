"""The Run button."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.browser.reading import press

PROGRAM = re.compile(
    r'<div class="program" data-name="(.*?)".*?<code>(.*?)</code>.*?<samp>(.*?)</samp>', re.S
)


@pytest.fixture
def block(visit, pages):
    """The first program on an English page."""
    path = next(p for p, html in pages.items() if PROGRAM.search(html) and p[:3] != "es/")
    return visit(path).locator(".program").first


def run(block, code=None):
    """Run a block, after typing over its code if there is any, and return its output."""
    if code is not None:
        block.get_by_role("textbox").fill(code)
    press(block, "run")
    expect(block).to_have_attribute("data-state", "done", timeout=120_000)
    return block.locator("samp").text_content().rstrip()


def test_every_program_prints_what_it_prints_natively(block, pages, subtests):
    """All are pasted into one block, since Python takes seconds to start on each page."""
    native = block.locator("samp").text_content()
    block.locator("samp").evaluate("output => output.textContent = 'not yet run'")
    assert run(block) == native
    programs = {program for html in pages.values() for program in PROGRAM.findall(html)}
    for name, code, output in sorted(programs):
        with subtests.test(program=name):
            assert run(block, unescape(re.sub("<.*?>", "", code))) == unescape(output)


def test_a_program_can_be_edited_broken_stopped_and_reset(block):
    page = block.page
    code, output = block.locator("code"), block.locator("samp")
    original = code.text_content(), output.text_content()
    press(block, "edit")
    expect(code).to_be_focused()
    assert not [r.url for r in page.responses if "assets/python/" in r.url]

    page.keyboard.press("Control+A")
    page.keyboard.type("for i in range(2):\nprint('<b>é', i)")  # the editor indents
    page.keyboard.press("Control+Enter")
    expect(block.locator("progress")).to_be_visible()
    expect(block).to_have_attribute("data-state", "done")
    assert output.text_content() == "<b>é 0\n<b>é 1\n"
    page.keyboard.press("Escape")
    expect(block.locator("[name=run]")).to_be_focused()

    assert re.search(r"line 1\n.*SyntaxError", run(block, "print("), re.S)
    assert run(block, "print(1, end='')\ni").endswith(
        "name 'i' is not defined. Did you mean: 'id'?"
    )
    assert output.text_content().startswith('1Traceback (most recent call last):\n  File "program')

    for endless, sign in ("while True: pass", "Running"), ("while True: print(1)", "not shown"):
        code.fill(endless)
        press(block, "run")
        expect(block).to_contain_text(sign)
        press(block, "stop")
        expect(block).to_contain_text("Stopped.")
    assert run(block, "import numpy as np\nprint(np.arange(4).sum())") == "6"

    press(block, "reset")
    expect(block).to_have_attribute("data-state", "ready")
    assert (code.text_content(), output.text_content()) == original


def test_python_starts_from_bytecode_and_lacks_nothing(block):
    """The archives are repacked: see scripts/site/repack.py."""
    code = (
        "import importlib, json, pathlib, sys, numpy as np\n"
        "print(sys.dont_write_bytecode, pathlib.Path(np.__spec__.cached).exists())\n"
        "print(json.__file__[-4:])\n"
        "for name in 'fft linalg ma polynomial testing typing'.split():\n"
        "    importlib.import_module('numpy.' + name)"
    )
    press(block, "edit")
    assert run(block, code) == "True True\n.pyc"
    assert "raise JSONDecodeError(" in run(block, "import json\njson.loads('')")


@pytest.mark.parametrize(
    ("language", "mistake", "praise"),
    [("", "Ties always go left.", "That's right."), ("es/", "a la izquierda.", "Correcto.")],
)
def test_an_exercise_names_a_mistake_and_accepts_a_solution(visit, language, mistake, praise):
    page = visit(f"{language}further/exercises/")
    block = page.locator('[data-name="greedy"]')
    start = "import numpy as np\ndef greedy(v, rng): return "
    run(block, start + "np.argmax(v)")
    expect(block.locator(".verdict.failed")).to_contain_text(mistake)
    run(block, start + "rng.choice(np.flatnonzero(v == v.max()))")
    expect(block.locator(".verdict.passed")).to_have_text(praise)
    assert run(page.locator('[data-name="predictions.ring"]')) == "A: -0.333\nB: +0.000\nC: +0.333"
