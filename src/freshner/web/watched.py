"""A model that is taken up anew when its folder is replaced."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from freshner.errors import FreshnerError
from freshner.model.model import Model

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS = 0.5


class Watched:
    def __init__(self, load: Callable[[], Model], paths: Sequence[Path]) -> None:
        """`paths` are the files and folders that `load` reads."""
        self._load, self._paths = load, paths
        self._stamp = self._stamped()
        self.model = self._loaded()

    @contextmanager
    def watching(self) -> Iterator[None]:
        stop = threading.Event()
        threading.Thread(target=self._watch, args=(stop,), daemon=True).start()
        try:
            yield
        finally:
            stop.set()

    def _watch(self, stop: threading.Event) -> None:
        """A change counts once it has come to rest, so that a copy under way raises no alarm."""
        last = self._stamp
        while not stop.wait(_SECONDS_BETWEEN_LOOKS):
            before, last = last, self._stamped()
            if last == before and last != self._stamp:
                self._stamp = last
                try:
                    self.model = self._loaded()
                except (FreshnerError, OSError, MemoryError) as error:
                    logger.warning("%s Still serving %s.", error, self.model.manifest.name)
                else:
                    logger.info("Now serving %s.", self.model.manifest.name)

    def _loaded(self) -> Model:
        model = self._load()
        model("The first text, from Porto, makes it ready.\n\nAND SO DOES THIS ONE")
        return model

    def _stamped(self) -> list[tuple[int, int, int]]:
        stamps = []
        for path in self._paths:
            with suppress(OSError):  # It is being replaced.
                for file in sorted(path.iterdir()) if path.is_dir() else [path]:
                    status = file.stat()
                    stamps.append((status.st_ino, status.st_size, status.st_mtime_ns))
        return stamps
