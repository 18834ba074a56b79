"""Videos, downloads, print, and reading without JavaScript."""

import csv
import io
import re
from pathlib import Path
from urllib.parse import urljoin
from xml.etree import ElementTree

import av
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.reading import press

FIGURE = re.compile(r'<figure id="([^"]+)"(.*?)</figure>', re.S)


@pytest.fixture
def video_id(pages):
    figures = (figure for html in pages.values() for figure in FIGURE.findall(html))
    return next(id for id, html in figures if "<video" in html)


def wait_until_playing(figure, theme):
    video = figure.locator("video:visible")
    expect(video).to_have_attribute("src", re.compile(rf"-{theme}\.mp4$"))
    figure.page.wait_for_function("v => v.currentTime > 0 && !v.paused", arg=video.element_handle())


def playing(figure):
    return figure.locator("video").evaluate_all("all => all.filter(v => !v.paused).length")


def test_a_video_plays_in_view_follows_the_theme_and_stays_paused(find, video_id):
    figure = find(video_id, color_scheme="light")
    wait_until_playing(figure, "light")
    figure.page.locator("[data-md-component=palette] label:visible").click()
    wait_until_playing(figure, "dark")
    assert playing(figure) == 1
    press(figure, "play")
    figure.page.locator("[data-md-component=palette] label:visible").click()
    expect(figure.locator("video.only-light")).to_be_visible()
    figure.page.evaluate("new Promise(done => requestIdleCallback(done))")
    assert playing(figure) == 0


def test_with_reduced_motion_a_video_is_its_poster_until_asked(find, video_id):
    figure = find(video_id, color_scheme="light", reduced_motion="reduce")
    figure.page.wait_for_load_state("networkidle")
    loaded = [response.url for response in figure.page.responses]
    assert figure.locator("video:visible").evaluate("video => video.poster") in loaded
    assert playing(figure) == 0 and not [url for url in loaded if url.endswith(".mp4")]
    press(figure, "play", "keyboard")
    wait_until_playing(figure, "light")


def test_every_figure_can_be_downloaded_with_its_data(site, pages, subtests):
    for path, page in pages.items():
        for id, html in FIGURE.findall(page):
            with subtests.test(page=path, figure=id):
                links = re.findall(r'href="([^"]+)"[^>]* download', html)
                files = {Path(link).suffix: site / urljoin(path, link) for link in links}
                if "<video" in html:
                    with av.open(files[".mp4"]) as video:
                        assert video.streams.video[0].frames > 1
                else:
                    assert ElementTree.parse(files[".svg"]).getroot().tag.endswith("svg")
                    assert "var(" not in files[".svg"].read_text("utf-8")  # slides know no CSS
                    assert Image.open(files[".png"]).width >= 1000
                if "data-live" in html or ".csv" in files:  # a diagram has no data
                    names, *rows = csv.reader(io.StringIO(files[".csv"].read_text("utf-8")))
                    assert {len(row) for row in rows} == {len(names)}


def test_a_download_link_saves_its_file(find):
    figure = find("fig-values")
    with figure.page.expect_download() as download:
        figure.get_by_role("link", name="CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 1 + 24


def test_without_javascript_figures_math_and_output_all_show(visit, pages, subtests):
    lively = re.compile('data-live=|<video|class="(program|exercise-code)"')
    for path in (p for p, html in pages.items() if lively.search(html) and p[:3] != "es/"):
        with subtests.test(page=path):
            page = visit(path, width=360, java_script_enabled=False)
            stills = page.locator("figure :is(.figure-static svg, video[controls]):visible")
            assert stills.count() == page.locator("figure").count()
            for part in ".program code", ".program samp", "article > div.math .katex":
                assert page.locator(f"{part}:visible").count() == page.locator(part).count()
            assert not page.locator("article button:visible").count()
