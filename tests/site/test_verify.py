import pytest
from mkdocs.exceptions import PluginError

from scripts.site.verify import verify


@pytest.fixture
def check(tmp_path):
    (tmp_path / "other").mkdir()
    (tmp_path / "other/index.html").write_text('<h1 id="top">Other</h1>')

    def check(html):
        (tmp_path / "index.html").write_text(html)
        verify(tmp_path, whole=True)

    return check


def test_links_out_and_code_that_looks_like_tex_are_sound(check):
    check('<a href="other/#top">a</a> <a href="https://example.org">b</a> <code>$x {{ y }}</code>')


@pytest.mark.parametrize(
    ("html", "message"),
    [
        ('<a href="gone/">a</a>', "leads nowhere"),
        ('<a href="other/#gone">a</a>', "no such anchor"),
        ('<a href="#gone">a</a>', "no such anchor"),
        ('<a href="/other/">a</a>', "is absolute"),
        ('<img alt="" src="gone.png">', "leads nowhere"),
        ('<img src="other/">', "no alt text"),
        ('<video src="gone.mp4"></video>', "leads nowhere"),
        ('<video poster="gone.webp"></video>', "leads nowhere"),
        ('<figure data-src="gone.json"></figure>', "leads nowhere"),
        ('<script src="//example.org/a.js"></script>', "another host"),
        ('<link rel="stylesheet" href="https://example.org/a.css">', "another host"),
        ("<code>x</code> costs $x$", "raw TeX"),
        (r"<p>\(x\)</p>", "raw TeX"),
        ("<p>{{sarsa.late}}</p>", "unfilled placeholder"),
        ("<p>See @figure fig-x</p>", "unexpanded directive"),
        ("<p>word{: .target }</p>", "unparsed Markdown"),
    ],
)
def test_faults(check, html, message):
    with pytest.raises(PluginError, match=message):
        check(html)
