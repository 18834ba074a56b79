"""An author's mistake stops the build with its place and its cause, not with a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

from mkdocs.exceptions import PluginError


@contextmanager
def blame(place: str) -> Iterator[None]:
    """Report a mistake made within the block as one of `place`."""
    try:
        yield
    except (LookupError, ValueError, SyntaxError, FileNotFoundError) as error:
        raise PluginError(f"{place}: {error}") from error
