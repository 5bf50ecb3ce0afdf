"""Has each network read a sentence only once, in however many runs it is asked about.

The answers are those that it would give anyway. Only time is saved, so measure no speed with it.
"""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np

from freshner.taggers.transformer.encoder import Encoder
from freshner.taggers.transformer.windows import Window


@contextmanager
def remembering(path: Path) -> Iterator[None]:
    read = Encoder.probabilities

    def probabilities(encoder: Encoder, windows: Sequence[Window]) -> np.ndarray:
        top = list(encoder.network.parameters())[-1].detach().float().cpu().numpy()
        keys = [hashlib.blake2b(repr(w).encode() + top.tobytes()).digest() for w in windows]
        with closing(sqlite3.connect(path, timeout=60)) as answers, answers:
            answers.execute("CREATE TABLE IF NOT EXISTS answers (key PRIMARY KEY, rows)")
            query = "SELECT key, rows FROM answers WHERE key = ?"
            known = dict(row for key in keys for row in answers.execute(query, [key]))
            new = {key: w for key, w in zip(keys, windows, strict=True) if key not in known}
            bounds = np.cumsum([len(window.firsts) for window in new.values()], dtype=int)
            found = np.split(read(encoder, list(new.values())), bounds)[:-1]
            known |= (added := dict(zip(new, map(np.ndarray.tobytes, found), strict=True)))
            answers.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?)", added.items())
        rows = np.frombuffer(b"".join(known[key] for key in keys), np.float32)
        return rows.reshape(-1, encoder.network.config.num_labels)

    with patch.object(Encoder, "probabilities", probabilities):
        yield
