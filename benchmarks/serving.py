"""How fast is `serve` beside `tag`, and does it last?

    python benchmarks/serving.py DATA MODEL OTHER_MODEL [--requests 100000]

Eight clients send the articles of `worldwide`, as raw text and one to a request. The two English
models take each other's place every 10,000 requests. It reads the server's use of the CPU and of
memory from /proc, so it needs Linux.
"""

import argparse
import http.client
import json
import os
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from processes import ONE_THREAD, Freshner

import freshner

CLIENTS = 8
STRETCH = 10_000  # Requests between two replacements.
COPIES = 20  # Of the articles, for `tag`.


def words_a_second_of_tag(model: Path, bodies: list[bytes], words: int, work: Path) -> list[float]:
    """On one thread, by the clock and by the CPU. Its start does not count."""
    costs = []
    for copies in (1, 1, COPIES + 1):  # The first run may have to compile.
        (work / "text.jsonl").write_bytes(b"\n".join(bodies * copies))
        costs.append(Freshner().tag(model, work / "text.jsonl", work / "names.jsonl"))
    _, few, many = costs
    spent = many.seconds - few.seconds, many.cpu_seconds - few.cpu_seconds
    return [COPIES * words / seconds for seconds in spent]


def cpu_seconds_and_megabytes(process: int) -> tuple[float, float]:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    ticks, pages = int(fields[11]) + int(fields[12]), int(fields[21])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def send(host: str, bodies: list[bytes]) -> Counter[str]:
    """How many answers each model gave, and how many there were with each other status."""
    connection, outcomes = http.client.HTTPConnection(host), Counter[str]()
    for body in bodies:
        connection.request("POST", "/tag", body)
        response = connection.getresponse()
        model = response.read().rpartition(b'"tagged_by":"')[2].partition(b'"')[0].decode()
        outcomes[model if response.status == 200 else f"status {response.status}"] += 1
    connection.close()
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("models", type=Path, nargs=2)
    parser.add_argument("--requests", type=int, default=100_000)
    arguments = parser.parse_args()
    texts = [d.text for d in freshner.read(arguments.data / "worldwide" / "train.jsonl.xz")]
    articles = [json.dumps({"text": text}).encode() for text in texts]
    bodies = [articles[number % len(texts)] for number in range(STRETCH)]
    words = sum(len(texts[number % len(texts)].split()) for number in range(STRETCH))
    models = [freshner.load(path).tag_only() for path in arguments.models]

    with TemporaryDirectory() as folder, ThreadPoolExecutor(CLIENTS) as clients:
        models[0].save(served := Path(folder, "model"))
        each = sum(len(text.split()) for text in texts)
        by_clock, by_cpu = words_a_second_of_tag(served, articles, each, Path(folder))
        print(f"`tag`: {by_clock:,.0f} words a second, and {by_cpu:,.0f} a CPU second.\n")
        print("| Requests | Words a second | Of `tag`'s | By the CPU | Memory, MB | Load |")
        print("|--:|--:|--:|--:|--:|--:|")
        command = [sys.executable, "-m", "freshner", "-q", "serve", served, "--port", "0"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, env=os.environ | ONE_THREAD
        ) as server:
            try:
                host, outcomes = (
                    urlsplit(server.stdout.readline().decode()).netloc.strip(),
                    Counter(),
                )
                for number in range(1, arguments.requests // STRETCH + 1):
                    began, (cpu, _) = time.perf_counter(), cpu_seconds_and_megabytes(server.pid)
                    running = [
                        clients.submit(send, host, bodies[n::CLIENTS]) for n in range(CLIENTS)
                    ]
                    models[number % 2].save(served, force=True)
                    outcomes = sum((client.result() for client in running), outcomes)
                    rate = words / (time.perf_counter() - began)
                    cpu_now, megabytes = cpu_seconds_and_megabytes(server.pid)
                    shares = f"{rate / by_clock:.2f} | {words / (cpu_now - cpu) / by_cpu:.2f}"
                    print(
                        f"| {number * STRETCH:,} | {rate:,.0f} | {shares} | {megabytes:.0f} "
                        f"| {os.getloadavg()[0]:.1f} |",
                        flush=True,
                    )
            finally:
                server.terminate()
    print("\nAnswers:", ", ".join(f"{count:,} by {name}" for name, count in outcomes.items()))


if __name__ == "__main__":
    main()
