"""The built site in Chromium, on loopback. It needs `npm install --prefix docs/_tools`."""

import fcntl
import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1366, "height": 650}
TOUCH = {"is_mobile": True, "has_touch": True, "reduced_motion": "no-preference"}
SEARCH = {"search": True}
NO_INDEX = {"config": {"lang": ["en"], "separator": " ", "pipeline": [], "fields": {}}, "docs": []}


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
    """The built site. The workers of pytest-xdist share one build."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    built, draft = base / "site", base / "draft"
    with (base / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not built.exists():
            command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", draft]
            subprocess.run(command, cwd=ROOT, check=True)
            draft.rename(built)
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


@contextmanager
def visit(browser, site, *, search=False, **options):
    """A page for a new visitor, and a list of its errors and its requests to other sites."""
    options = {"viewport": PHONE, "reduced_motion": "reduce"} | options
    with browser.new_context(base_url=site, **options) as context:
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.set_default_timeout(60_000)
        problems = []
        elsewhere = re.compile(f"^(?!{re.escape(site)})")
        context.route(elsewhere, lambda route: (problems.append(route.request.url), route.abort()))
        if not search:  # every page would spend a second on indexing the site
            context.route("**/search_index.json", lambda route: route.fulfill(json=NO_INDEX))
        page = context.new_page()
        page.on("pageerror", problems.append)
        yield page, problems


@pytest.fixture
def page(browser, site, request):
    """A test passes `SEARCH` or options for the browser by indirect parametrization."""
    with visit(browser, site, **getattr(request, "param", {})) as (page, problems):
        yield page
    assert problems == []
