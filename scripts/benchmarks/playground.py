"""The playground in Chromium: its speed, its frames, its controls, and its memory over time."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

import psutil
from playwright.sync_api import Browser, sync_playwright

from scripts.benchmarks.commands import ROOT
from scripts.benchmarks.measure import process

MINUTES = 10
ENDLESS = "initial=0&episodes=10000000"  # short episodes, so the most of them a minute

# Press a button, and count frames until the playground has paused.
UNTIL_PAUSED = """async (button) => {
    const board = document.querySelector(".playground");
    const start = performance.now();
    board.querySelector(`[name=${button}]`).click();
    let frames = 0;
    do frames += Boolean(await new Promise(requestAnimationFrame));
    while (board.dataset.mode !== "paused");
    const seconds = (performance.now() - start) / 1000;
    return { seconds, frames_a_second: frames / seconds };
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


def measure() -> dict[str, Any]:
    """Flat out: the Sarsa chapter's run, then an endless one, with its megabytes each minute."""
    process("-m", "mkdocs", "build", "--strict", "--quiet", cwd=ROOT)
    handler = partial(Quiet, directory=str(Path(ROOT, "site")))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 900})

        def begin(query: str) -> None:
            page.goto(f"http://127.0.0.1:{server.server_port}/playground/?{query}")
            page.click("[name=pace-Infinity]")
            page.click("[name=learn]")
            page.wait_for_function("document.querySelector('.score').textContent")

        begin("")
        page.wait_for_selector(".playground[data-mode=paused]")
        chapter = page.evaluate(UNTIL_PAUSED, "again")
        begin(ENDLESS)
        memory = []
        for _ in range(MINUTES):
            page.wait_for_timeout(60_000)
            memory.append(megabytes(browser))
        pause = page.evaluate(UNTIL_PAUSED, "learn")["seconds"]
        reached = page.text_content(".score")
        server.shutdown()
    return {"chapter": chapter, "pause": pause, "megabytes": memory, "reached": reached}


def megabytes(browser: Browser) -> float:
    """Return the resident memory of the renderers, which hold the page and its Python."""
    family = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = (psutil.Process(member["id"]) for member in family if member["type"] == "renderer")
    return sum(renderer.memory_info().rss for renderer in renderers) / 1e6
