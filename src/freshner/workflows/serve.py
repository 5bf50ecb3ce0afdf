"""Tag over HTTP."""

import os
from collections.abc import Callable
from pathlib import Path

from freshner.arguments import checked
from freshner.data.fixes import Fixes
from freshner.extras import optional
from freshner.model.model import AnyModel, Model, fixed, for_tagging, opened


@checked
def serve(
    model: AnyModel,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    fixes: Fixes | None = None,
    ready: Callable[[str], None] = print,
) -> None:
    """Until a signal stops it. `ready` is called with the URL.

    A model's folder, and a file of fixes, are taken up anew when they are replaced.
    """
    for module in ("fastapi", "uvicorn", "prometheus_client"):
        optional(module, "web", "serving")
    from freshner.web.listening import listening, run
    from freshner.web.tagging import tagging_app
    from freshner.web.watched import Watched

    def load() -> Model:
        return fixed(for_tagging(opened(model)), fixes)

    paths = [Path(p).expanduser() for p in (model, fixes) if isinstance(p, str | os.PathLike)]
    with listening(host, port) as listener:
        run(tagging_app(Watched(load, paths)), listener, ready)
