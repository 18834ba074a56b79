"""Chromium, and the pages of the built site."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.hosting import PREFIX

# The shell builds no window round each page, which halves the cost of a visit.
NAMES = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
FLAGS = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="session")
def pages(site):
    """The HTML of every page, by its path from the home page."""
    files = sorted(site.rglob("index.html"))
    paths = [file.relative_to(site).as_posix().removesuffix("index.html") for file in files]
    return {path: file.read_text("utf-8") for path, file in zip(paths, files, strict=True)}


@pytest.fixture(scope="package")
def browser():
    names = os.environ.get("CHROMIUM"), *NAMES
    executable = next(filter(None, map(shutil.which, filter(None, names))), None)
    if executable is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("the browser tests need Chromium: put it on PATH, or set CHROMIUM to its path")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=FLAGS)


@pytest.fixture
def visit(browser, home, request):
    """Open a page. A console error, a 404 or a request to another host fails the test.

    A test has one tab, with the options of its first visit. Its `responses` are the last page's.
    """
    tabs, faults = [], []

    def new_tab(width=1280, fake_clock=False, **options):
        context = browser.new_context(viewport={"width": width, "height": 900}, **options)
        if fake_clock:  # before any page loads: it can't cancel timers that are older than it
            context.clock.install()
        page = context.new_page()

        def check(fine, what):
            if not fine:
                faults.append(f"{page.url}: {what}")

        own = home, f"blob:{home.removesuffix(PREFIX)}", "data:"
        context.on("request", lambda sent: check(sent.url.startswith(own), sent.url))
        context.on("response", lambda response: check(response.status < 400, response.url))
        context.on("response", lambda response: page.responses.append(response))
        context.on("console", lambda message: check(message.type != "error", message.text))
        context.on("weberror", lambda error: check(False, error.error))
        return page

    def open_page(path, **options):
        if path.startswith("es/"):
            request.getfixturevalue("spanish")
        if not tabs:
            tabs.append(new_tab(**options))
        page = tabs[0]
        page.responses = []
        page.goto(home + path)
        if options.get("java_script_enabled", True):
            page.wait_for_function("""() => !document.querySelector(
                "[data-live]:not(.is-live), :is(.program, .exercise-code):not([data-state])")""")
        return page

    yield open_page
    for page in tabs:
        page.context.close()
    assert not faults


@pytest.fixture
def find(visit, pages):
    """Open the first English page that has an element with this id, and return the element."""

    def open_figure(id, **options):
        path = next(p for p, html in pages.items() if f'id="{id}"' in html and p[:3] != "es/")
        figure = visit(path, **options).locator(f"#{id}")
        figure.evaluate("figure => figure.scrollIntoView({block: 'center'})")
        return figure

    return open_figure
