import pytest

from scripts.site.language import Language
from scripts.site.translations import share


@pytest.fixture
def spanish():
    language = Language("es")
    language.catalog = {"{} runs at α = {}": "{} ejecuciones con α = {}", "if": "si"}
    return language


def test_numbers_pass_through_an_entry_in_the_languages_style(spanish):
    assert spanish.translate("2,000 runs at α = 0.1") == "2\u202f000 ejecuciones con α = 0,1"


def test_symbols_need_no_entry_and_words_do(spanish):
    assert spanish.translate("α = 0.5") == "α = 0,5"
    spanish.check()
    spanish.translate("After 3 falls")
    with pytest.raises(LookupError, match='"After {} falls":'):
        spanish.check()


def test_a_translation_takes_equations_in_order_and_anchors(spanish):
    english = "# The end\n$$a$$\n## Own {#kept}\n$$\nb \\text{ if } c\n$$"
    shared = share("# El fin\n@equation\n## Propio\n@equation", english, spanish)
    assert shared == "# El fin {#the-end}\n$$a$$\n## Propio {#kept}\n$$b \\text{ si } c$$"


@pytest.mark.parametrize("text", ["# A", "# A\n$$a$$", "# A\n## B\n@equation"])
def test_a_translation_may_not_drop_retype_or_add(spanish, text):
    with pytest.raises(ValueError, match="equation|headings"):
        share(text, "# A\n$$a$$", spanish)
