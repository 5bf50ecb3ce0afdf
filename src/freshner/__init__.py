"""Named-entity taggers that train on a CPU, tag at compiled speed and show how they age."""

import lazy_loader

from freshner import notebook

# Each name is imported on first use, so that reading a file does not wait for Numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _html_of(shown: object) -> str:
    from freshner.reports.notebook import html_of

    return html_of(shown)


notebook.Displayed._render = _html_of
