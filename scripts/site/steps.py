"""The Markdown extension that ties a line of an algorithm box to the library's `# [step]`."""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

MARKER = re.compile(r" *# \[([\w ]+)\]\s*$")


class Steps(Extension):
    """Turn a list item's closing `# [step]` into its `data-step`."""

    def extendMarkdown(self, md: Markdown) -> None:
        """Run before inline markup splits the item's text."""
        md.treeprocessors.register(_Mark(md), "steps", 25)


class _Mark(Treeprocessor):
    def run(self, root: Element) -> None:
        for item in root.iter("li"):
            for line in [item, *item.findall("p")]:
                if marker := MARKER.search(line.text or ""):
                    item.set("data-step", marker[1])
                    line.text = marker.string[: marker.start()]
