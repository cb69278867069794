import logging
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from gatewright import Assistant
from gatewright.server import create_app
from tests.server.console.day import Day, Tools, flows
from tests.server.support import SECRET, Clock, Router, listening
from tests.support.browser import browser  # noqa: F401


class ShopPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(self.server.pages.get(self.path, str)().encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    tools, clock, db = Tools(), Clock(), tmp_path_factory.mktemp("console") / "state.db"
    shop = ThreadingHTTPServer(("127.0.0.1", 0), ShopPage)
    threading.Thread(target=shop.serve_forever, daemon=True).start()
    # Another site than the server's 127.0.0.1, so that no cookie helps.
    origin = f"http://localhost:{shop.server_port}"
    with Assistant(flows(), tools=tools, db=db, model=Router(), clock=clock) as assistant:
        app = create_app(assistant, secret=SECRET, rate_limit=0, allow_origins=[origin])
        with listening(app) as address:
            yield SimpleNamespace(**locals())
    shop.shutdown()
    shop.server_close()


@pytest.fixture(params=["en", "zh"])
def day(request, site, new_tab, caplog):
    caplog.set_level(logging.CRITICAL, "gatewright")
    return Day(site, new_tab, request.param)
