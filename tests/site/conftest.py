"""The built site in Chromium, on loopback. It needs `npm install --prefix docs/_tools`."""

import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import ClassVar

import pytest
from playwright.sync_api import sync_playwright

from tests.test_docs import ROOT

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1366, "height": 650}
TOUCH = {"is_mobile": True, "has_touch": True, "reduced_motion": "no-preference"}


class Handler(SimpleHTTPRequestHandler):
    faults: ClassVar[dict[str, str]] = {}  # by file name: "missing", "cut" or "stalled"

    def do_GET(self):
        match self.faults.get(self.path.split("/")[-1]):
            case None:
                super().do_GET()
            case "missing":
                self.send_error(404)
            case fault:
                with self.send_head() as file:
                    self.wfile.write(file.read(1000))
                if fault == "stalled":
                    self.rfile.read(1)  # until the browser gives up

    def log_message(self, *_):
        pass


@pytest.fixture
def faults():
    yield Handler.faults
    Handler.faults.clear()


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    built = tmp_path_factory.mktemp("site")
    subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", built], cwd=ROOT, check=True
    )
    assert (built / "playground/pyodide").exists(), "run: npm install --prefix docs/_tools"
    return built


@pytest.fixture(scope="session")
def site(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.handle_error = lambda *_: None  # a page that is left drops its downloads
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert path, "install chromium, or set CHROMIUM to its path"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser, site, request):
    """A test passes `TOUCH` or other options for the browser by indirect parametrization."""
    options = {"viewport": PHONE, "reduced_motion": "reduce"} | getattr(request, "param", {})
    context = browser.new_context(base_url=site, **options)
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.set_default_timeout(60_000)
    problems = []
    context.route(
        lambda url: not url.startswith(site), lambda r: (problems.append(r.request.url), r.abort())
    )
    page = context.new_page()
    page.on("pageerror", problems.append)
    yield page
    context.close()
    assert problems == []
