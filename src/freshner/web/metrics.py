"""What a server has done, for Prometheus."""

from collections import Counter as Tally
from collections.abc import Sequence

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest

from freshner.document import Document

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_REMEMBERED = 10_000  # Names. The mean score is that of about the last so many.


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        self.requests = Counter("freshner_requests", "Requests to tag", registry=registry)
        self.errors = Counter("freshner_errors", "Those that failed", registry=registry)
        self.latency = Histogram(
            "freshner_latency_seconds", "Time to answer", buckets=_SECONDS, registry=registry
        )
        self._words = Counter("freshner_words", "Words tagged", registry=registry)
        self._names = Counter("freshner_names", "Names found", ["label"], registry=registry)
        self._score = Gauge("freshner_mean_score", "Of the latest names", registry=registry)
        self._sum = self._count = 0.0

    def add(self, documents: Sequence[Document]) -> None:
        self._words.inc(sum(len(document.text.split()) for document in documents))
        spans = [span for document in documents for span in document.spans or ()]
        for label, count in Tally(span.label for span in spans).items():
            self._names.labels(label).inc(count)
        if scores := [span.score for span in spans if span.score is not None]:
            fading = (1 - 1 / _REMEMBERED) ** len(scores)
            self._sum, self._count = (
                fading * self._sum + sum(scores),
                fading * self._count + len(scores),
            )
            self._score.set(self._sum / self._count)

    def text(self) -> bytes:
        return generate_latest(self._registry)
