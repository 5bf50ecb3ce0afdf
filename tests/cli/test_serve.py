import http.client
import json
import signal
import socket
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import freshner

pytest.importorskip("fastapi", reason="needs the web extra")

TEXT = "Heavy rain fell in Bodega all night."
PATIENCE = 120  # Seconds.


class Server:
    def __init__(self, process):
        self.process, self.url = process, urlsplit(process.stdout.readline().decode().strip())

    def __call__(self, route, body=None, **headers):
        connection = http.client.HTTPConnection(self.url.hostname, self.url.port, timeout=PATIENCE)
        content = body if isinstance(body, bytes | None) else json.dumps(body)
        try:
            connection.request("GET" if body is None else "POST", route, content, headers)
            response = connection.getresponse()
            answer = response.read().decode()
        finally:
            connection.close()
        return response.status, answer if route == "/metrics" else json.loads(answer)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_it_answers_as_tag_does_and_refuses_what_is_wrong(start, run, model):
    Path("fixes.csv").write_text("night,TIME\n")
    server = Server(start("serve model --port 0 --fixes fixes.csv"))
    record = {"text": TEXT, "id": 7, "desk": "city"}
    (expected,) = run("tag model - --fixes fixes.csv", json.dumps(record)).records
    assert server.url.hostname == "127.0.0.1"
    assert server("/tag", record) == (200, expected)
    assert server("/tag", [record, record]) == (200, [expected, expected])
    assert server("/tag", []) == (200, [])

    for body, status, cause in [
        (b"{not json", 400, "JSON"),
        (b"[" * 100_000, 400, "JSON"),
        ("note.txt", 422, "Send a record"),
        (["note.txt"], 422, "Send a record"),
        ({"text": 5}, 422, "Send a record"),
        ({"text": "Ana", "tokens": [[0, 9]]}, 422, "token"),
        ([{"text": ""}] * 10_001, 413, "10,000 records"),
    ]:
        found, answer = server("/tag", body)
        assert (found, cause in answer["detail"]) == (status, True), answer
    assert server("/tag", b"", **{"Content-Length": "20000000"})[0] == 413

    assert server("/health") == (200, {"status": "ok", "model": model.manifest.name})
    for route, status in (("/", 404), ("/tag", 405)):
        found, answer = server(route)
        assert (found, "POST /tag" in answer["detail"]) == (status, True)
    assert "/tag" in server("/openapi.json")[1]["paths"]
    metrics = server("/metrics")[1]
    for line in ("requests_total 11", "errors_total 8", "words_total 21", 'label="LOC"} 3'):
        assert line in metrics
    server.process.send_signal(signal.SIGTERM)
    assert server.process.communicate(timeout=PATIENCE)[1].count(b"Traceback") == 0


def test_a_replaced_model_is_taken_up_and_a_damaged_one_is_not(start, news):
    server, statuses, stop = Server(start("serve model --port 0")), [], threading.Event()

    def ask():
        while not stop.wait(0.02):
            statuses.append(server("/tag", {"text": TEXT})[0])

    clients = [threading.Thread(target=ask) for _ in range(3)]
    for client in clients:
        client.start()
    try:
        other = freshner.train(news(5), method="lookup", jobs=1)
        other.save("model", force=True)
        until(lambda: server("/health")[1]["model"] == other.manifest.name)
        Path("model", "tagger.safetensors").write_bytes(b"cut off")
        until(lambda: b"Still serving" in server.process.stderr.readline())
        assert server("/tag", {"text": TEXT})[1]["tagged_by"] == other.manifest.name
    finally:
        stop.set()
        for client in clients:
            client.join()
    assert set(statuses) == {200}


def test_a_port_that_is_taken_gets_the_way_out(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = run(f"serve model --port {taken.getsockname()[1]}")
    assert (outcome.status, "--port" in outcome.err) == (2, True)
