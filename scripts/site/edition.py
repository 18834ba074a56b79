"""The site in one language. The English edition starts the Spanish one, which it holds in es/."""

import logging
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from scripts.site import (
    assets,
    directives,
    exercises,
    notebooks,
    pages,
    placeholders,
    results,
    translations,
)
from scripts.site.cache import Job, refresh
from scripts.site.errors import blame
from scripts.site.language import Language
from scripts.site.paths import DOCS, LIBRARY, NODE_MODULES, ROOT, read
from scripts.site.typeset import typeset
from scripts.site.verify import verify
from scripts.site.workers import complete, fetch

log = logging.getLogger("mkdocs.semigrad")


class Edition:
    """One build, from its settings to its last check."""

    def __init__(self, config: MkDocsConfig) -> None:
        if not NODE_MODULES.is_dir():
            raise PluginError("the npm packages are missing: run `make setup`")
        refresh()
        self.config, self.language = config, Language(config.theme["language"])
        self.is_english = self.language.code == "en"
        self.written = pages.sources(self.language.code)
        self.directives = directives.Directives()
        self.spanish: subprocess.Popen[bytes] | None = None
        self.executed = TemporaryDirectory()
        config.markdown_extensions.append(self.directives)  # type: ignore[arg-type]
        config.nav = pages.navigation(config.nav, self.language)  # type: ignore[arg-type]
        config.extra["alternate"] = bool(pages.sources("es"))  # theme/partials/alternate.html
        config.watch.append(str(LIBRARY))
        if config.site_url and not self.is_english:
            config.site_url += f"{self.language.code}/"
        config.extra["strings"] = self.language.strings()
        for palette in config.theme["palette"]:
            palette["toggle"]["name"] = self.language.translate(palette["toggle"]["name"])
        if pages.PATTERNS:  # links may lead to pages that are left out
            config.validation.links.not_found = logging.DEBUG
            config.plugins["mkdocs-jupyter"].config["cache"] = False

    def prepare(self, files: Files) -> Files:
        """Do all the slow work, and return the files to publish."""
        files = Files(
            f for f in files if pages.is_wanted(f.src_uri) or not f.is_documentation_page()
        )
        runs = {f: notebooks.job(DOCS / f.src_uri) for f in files if _is_notebook(f)}
        if self.is_english:
            jobs = [*runs.values(), *_jobs("en"), *_unquoted(), *_jobs("es")]
            # Figures first: the rest reuse their compiled code, once their memory is free again.
            complete(job for job in jobs if job.name.startswith("figures/"))
            complete(jobs)
            self._start_spanish()
        for file, job in runs.items():
            executed = Path(self.executed.name, f"{file.name}.ipynb")
            executed.write_text(fetch(job), encoding="utf-8")
            file.abs_src_path = str(executed)
        for file in files.documentation_pages():
            file.abs_src_path = str(self.written.get(file.src_uri, file.abs_src_path))
        with blame("assets"):
            return Files([*files, *assets.files(self.config)])

    def markdown(self, text: str, page: Page) -> str:
        """Fill in a page's numbers, and give a translation what it shares with the English."""
        name, language = page.file.src_uri, self._language_of(page)
        self.directives.url, self.directives.language = page.url, language
        page.meta["language"] = language.code
        if _is_notebook(page.file):
            return text
        with blame(name):
            if language.code != "en":
                page.meta["stale"] = self.written[name] in translations.stale()
                text = translations.share(text, read(DOCS / name), language)
            text = placeholders.fill(text, language)
            if exercises.TASK.search(text):
                download = f"{page.url}{page.file.name}.ipynb"
                self.directives.assets[download] = exercises.notebook(text, language)
            return text

    def html(self, content: str, page: Page) -> str:
        """Typeset a rendered page."""
        with blame(page.file.src_uri):
            if _is_notebook(page.file):
                content = notebooks.restyle(content, page.file.content_string)
            return typeset(content, self._language_of(page).decimal_mark)

    def finish(self) -> None:
        """Publish the figures' files, and wait for the Spanish edition."""
        for address, data in self.directives.assets.items():
            path = Path(self.config.site_dir, address)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        with blame("missing translations"):
            self.language.check()
        if self.spanish and self.spanish.wait():
            raise PluginError("the Spanish edition failed: see above")
        if self.is_english:
            verify(Path(self.config.site_dir), whole=not pages.PATTERNS)
        self.close()

    def close(self) -> None:
        """Leave nothing behind."""
        self.executed.cleanup()
        if self.spanish:
            self.spanish.kill()
            self.spanish.wait()

    def _language_of(self, page: Page) -> Language:
        return self.language if page.file.src_uri in self.written else Language()

    def _start_spanish(self) -> None:
        if not self.config.extra["alternate"]:
            return
        for page in translations.stale():
            log.info(
                "The English of %s has changed since it was translated", page.relative_to(ROOT)
            )
        command = [sys.executable, "-m", "mkdocs", "build", "-f", str(ROOT / "mkdocs.es.yml")]
        command += ["-d", f"{self.config.site_dir}/es", *["--strict"] * self.config.strict]
        self.spanish = subprocess.Popen(command)


def _jobs(code: str) -> Iterator[Job]:
    language = Language(code)
    for path in pages.sources(code).values():
        with blame(str(path.relative_to(ROOT))):
            yield from directives.jobs(read(path), language)


def _unquoted() -> Iterator[Job]:
    """A whole build checks the claims of every module, even of one that no page quotes."""
    for module in [] if pages.PATTERNS else results.modules():
        with blame(f"scripts/figures/{module}.py"):
            yield results.job(module, Language())


def _is_notebook(file: File) -> bool:
    return file.src_uri.startswith("notebooks/") and file.src_uri.endswith(".py")
