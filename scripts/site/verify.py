"""Check the built site for what MkDocs lets through, in notebooks and raw HTML too."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from mkdocs.exceptions import PluginError

from scripts.site.paths import read

LITERAL = {"code", "pre", "script", "style", "math", "textarea"}  # may hold anything
LEFTOVERS = {
    "raw TeX": re.compile(r"\$|\\[a-zA-Z]{2,}|\\[(\[]"),
    "an unfilled placeholder": re.compile(r"\{\{|\}\}"),
    "an unexpanded directive": re.compile(r"(?<!\w)@[a-z]+\b"),
    "unparsed Markdown": re.compile(r"\{: ?[.#]|^(!!!|\?\?\?) |# \[[\w ]+\]", re.M),
}


def verify(site: Path, whole: bool) -> None:
    """Fail with every fault of the site. One that isn't `whole` may lack pages and scripts."""
    paths = sorted(site.resolve().rglob("index.html"))
    pages = {path: _Page(read(path)) for path in paths}
    faults = [
        f"{path.relative_to(site.resolve())}: {fault}"
        for path, page in pages.items()
        for fault in [*page.faults, *_broken_links(path, pages, whole)]
    ]
    if faults:
        raise PluginError("\n".join(["the built site has faults:", *dict.fromkeys(faults)]))


class _Page(HTMLParser):
    """A page's anchors, what it links to and loads, and the faults that are its own."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.addresses: set[str] = set()
        self.faults: list[str] = []
        self.literal = 0
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        self.literal += tag in LITERAL
        self.anchors.add(attributes.get("id", ""))
        if tag == "img" and "alt" not in attributes:
            self.faults.append("an image has no alt text")
        is_link = tag == "a" or attributes.get("rel") == "canonical"
        for name, address in attributes.items():
            if name in {"href", "poster"} or name.endswith("src"):
                parts = urlsplit(address)
                if not (parts.scheme or parts.netloc):
                    self.addresses.add(address)
                elif parts.netloc and not is_link:
                    self.faults.append(f"it loads {address} from another host")

    def handle_endtag(self, tag: str) -> None:
        self.literal -= tag in LITERAL

    def handle_data(self, data: str) -> None:
        for what, pattern in LEFTOVERS.items() if not self.literal else ():
            if found := pattern.search(data):
                self.faults.append(f"{what}: {data[max(found.start() - 30, 0) :][:90].strip()!r}")


def _broken_links(path: Path, pages: dict[Path, _Page], whole: bool) -> Iterator[str]:
    for address in sorted(pages[path].addresses):
        parts = urlsplit(address)
        target = (path.parent / unquote(parts.path)).resolve()
        target = target / "index.html" if target.is_dir() else target
        if parts.path.startswith("/"):
            yield f"{address} is absolute, and would break under a sub-path"
        elif not target.exists() and whole:
            yield f"{address} leads nowhere"
        elif target in pages and unquote(parts.fragment) not in pages[target].anchors:
            yield f"{address} has no such anchor"
