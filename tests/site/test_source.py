"""Reading source: excerpts, complete programs, and what a cached result depends on."""

import pytest

from scripts.site import definitions, results
from scripts.site.excerpts import excerpt
from scripts.site.programs import assemble


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(definitions, "ROOT", tmp_path)
    monkeypatch.setattr(definitions, "LIBRARY", tmp_path / "semigrad")

    def write(module, source):
        path = tmp_path.joinpath(*module.split(".")).with_suffix(".py")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source)

    return write


TOOLS = '''
"""A module."""
import json
from dataclasses import dataclass, field

USED = 2
UNUSED = 3


@dataclass
class Box:
    """A class."""

    size: int = USED
    spare = UNUSED

    def grow(
        self,
        by: float = 1.0,
    ) -> float:
        """A method."""
        total: float = self.inner() + by  # [step]
        return total  # a useful comment

    @property
    def unread(self) -> str:
        return json.dumps(field)

    def inner(self) -> int:
        return self.size
'''
GROW = (
    "def grow(self, by=1.0):\n    total = self.inner() + by\n    return total  # a useful comment"
)


def test_an_excerpt_keeps_comments_and_drops_annotations_docstrings_and_markers(write):
    write("semigrad.tools", TOOLS)
    assert excerpt("semigrad.tools.Box.grow") == GROW


def test_a_program_has_what_it_uses_and_no_more(write, capsys):
    write("semigrad.tools", TOOLS)
    write("docs.programs.p", "from semigrad.tools import Box\n\n# why\nprint(Box().grow())")
    program = assemble("p")
    exec(program, {"__name__": "__main__"})
    assert capsys.readouterr().out == "3.0\n"
    assert "# why" in program
    assert not [word for word in ("UNUSED", "json", "field", "semigrad", '"""') if word in program]


@pytest.mark.parametrize(
    ("library", "message"),
    [
        ("import scipy\ndef f():\n    scipy", "needs scipy"),
        ("def f():\n" + "    pass\n" * 200, "lines, and may have"),
        (
            "from semigrad.other import g\nN = 1\ndef f():\n    N + g()",
            "two of its modules define N",
        ),
    ],
)
def test_a_program_that_could_not_be_copied_is_refused(write, library, message):
    write("semigrad.tools", library)
    write("semigrad.other", "N = 2\ndef g():\n    N")
    write("docs.programs.p", "from semigrad.tools import f\nf()")
    with pytest.raises(ValueError, match=message):
        assemble("p")


PAGE = """
from docs import other
from docs.other import helper as renamed, unrelated
SETTINGS = {"n": 1}
SETTINGS["m"] = 2
def compute():
    from docs.other import late
    return SETTINGS, renamed(), other.SEEDS, late  # a comment
def draw():
    return compute(), unrelated, other.COLOUR, "label"
"""
OTHER = "SEEDS = 3\nCOLOUR = 4\nDEEP = 5\nunrelated = 6\nlate = 7\ndef helper():\n    return DEEP"


@pytest.mark.parametrize(
    ("old", "matters"),
    [*((old, True) for old in "12357"), *((old, False) for old in ["4", "6", "label", "comment"])],
)
def test_an_experiments_key_covers_just_the_code_that_it_uses(write, old, matters):
    def key(old):
        write("docs.page", PAGE.replace(old, "9"))
        write("docs.other", OTHER.replace(old, "9"))
        return results.code_digest("docs.page", "compute")

    assert (key(old) != key("absent")) == matters
