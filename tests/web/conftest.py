import http.client
import json
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

import freshner

_FRUGAL = ["--disable-gpu", "--disable-software-rasterizer"]


class Server:
    """`freshner label` in a process of its own."""

    def __init__(self, folder, *options):
        self.folder, self.file, self._options = folder, folder / "labels.jsonl", options
        self.start()

    def start(self):
        command = [sys.executable, "-m", "freshner", "label", "text.jsonl", "-o", self.file.name]
        self.process = subprocess.Popen(
            [*command, "--no-browser", *self._options], cwd=self.folder, stdout=subprocess.PIPE
        )
        self.url = self.process.stdout.readline().decode().strip()

    def kill(self):
        with self.process:
            self.process.kill()

    @property
    def records(self):
        lines = self.file.read_bytes().splitlines() if self.file.exists() else []
        return [json.loads(line) for line in lines]

    def __call__(self, route, body=None, path=None, **headers):
        url = urlsplit(self.url)
        connection = http.client.HTTPConnection(url.netloc)
        content = body if isinstance(body, bytes | None) else json.dumps(body)
        try:
            method = "GET" if body is None else "POST"
            connection.request(method, (path or url.path) + route, content, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        finally:
            connection.close()
        return response


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    pytest.importorskip("fastapi", reason="needs the web extra")
    servers = []

    def serving(text, *options):
        freshner.convert(text, (folder := tmp_path_factory.mktemp("label")) / "text.jsonl")
        servers.append(Server(folder, *options))
        return servers[-1]

    yield serving
    for server in servers:
        server.kill()


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FRUGAL)
