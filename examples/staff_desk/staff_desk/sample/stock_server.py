"""The supplier's API: `GET /items`, `GET /items/SKU`, and `POST /orders` with a key."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

MAX_QUANTITY = 500
_FIELDS = ("sku", "name", "name_zh", "in_stock", "price")
_ITEMS = [
    ("KB-100", "Keyboard", "键盘", 42, "24.50"),
    ("MN-270", "Monitor", "显示器", 7, "189.00"),
    ("CB-020", "Cable", "数据线", 130, "3.20"),
    ("PP-500", "Paper", "打印纸", 0, "5.75"),
    ("TN-064", "Toner", "墨盒", 3, "61.00"),
]


class StockServer(ThreadingHTTPServer):
    """`orders` holds each order by its idempotency key."""

    request_queue_size = 32

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.items = {row[0]: dict(zip(_FIELDS, row, strict=True)) for row in _ITEMS}
        self.orders: dict[str, dict[str, Any]] = {}
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def get(self, path: str) -> tuple[int, object]:
        if path == "/items":
            return 200, list(self.items.values())
        item = self.items.get(path.removeprefix("/items/"))
        return (200, item) if item else (404, None)

    def post(self, key: str, order: dict[str, Any]) -> tuple[int, object]:
        with self._lock:
            if key not in self.orders:
                if (item := self.items.get(order["sku"])) is None:
                    return 404, None
                if order["price"] != item["price"]:
                    return 412, None
                if not 0 < order["quantity"] <= MAX_QUANTITY:
                    return 422, None
                self.orders[key] = {**order, "id": f"PO-{1001 + len(self.orders)}"}
            return 201, self.orders[key]


class _Handler(BaseHTTPRequestHandler):
    server: StockServer

    def do_GET(self) -> None:
        self._answer(*self.server.get(self.path))

    def do_POST(self) -> None:
        order = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        key = self.headers["Idempotency-Key"]
        self._answer(*self.server.post(key, order) if key else (400, None))

    def log_message(self, *_: object) -> None:
        """The terminal belongs to the chat."""

    def _answer(self, status: int, body: object) -> None:
        # The client may have stopped waiting.
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())
