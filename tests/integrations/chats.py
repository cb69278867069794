"""Slack and Feishu on loopback. Each refuses what its documentation says that it refuses."""

import base64
import hashlib
import hmac
import json
import os
import re
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from secrets import token_hex
from urllib.parse import parse_qs, urlencode, urlsplit

CHATS = ("C1", "C2")


@dataclass
class Shown:
    """A card as staff see it."""

    id: str
    chat: str
    title: str
    text: str
    status: str
    buttons: dict
    link: str


class Refusal(Exception):
    pass


def require(condition, code):
    if not condition:
        raise Refusal(code)


def nodes(value):
    """Every object in a JSON value, in order."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from nodes(child)


class Platform(ThreadingHTTPServer):
    """`trouble` is None, "down", "limited", or "deaf": it acts on one call, and then hangs up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.cards, self.told, self.markup, self.refused = {}, [], [], []
        self.trouble, self.turned_away, self.banned = None, 0, None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, trouble = self.server, self.server.trouble
        body = self.rfile.read(int(self.headers["content-length"]))
        if trouble in ("down", "limited"):
            server.turned_away += 1
            return self.answer(*(server.LIMITED if trouble == "limited" else (502, "<html>", {})))
        try:
            answer = 200, json.dumps(server.call(self.command, self.path, self.headers, body)), {}
        except Refusal as refusal:
            server.refused.append(refusal.args[0])
            answer = server.refusal(refusal.args[0])
        if trouble == "deaf" and "/auth/" not in self.path:
            server.trouble = None
            return None
        return self.answer(*answer)

    do_PATCH = do_POST

    def answer(self, status, text, headers):
        self.send_response(status)
        kind = "text/html" if text.startswith("<") else "application/json; charset=utf-8"
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


class SlackServer(Platform):
    name, SECRET, TOKEN = "slack", "signing-secret", "xoxb-test"
    LIMITED = 429, '{"ok": false, "error": "ratelimited"}', {"Retry-After": "120"}

    def channel(self, **settings):
        from gatewright.integrations.slack import Slack

        own = {"token": self.TOKEN, "signing_secret": self.SECRET, "base_url": f"{self.url}/api/"}
        return Slack(**own | settings)

    def refusal(self, code):
        return 200, json.dumps({"ok": False, "error": code}), {}

    def call(self, _, path, headers, body):
        require(headers["authorization"] == f"Bearer {self.TOKEN}", "invalid_auth")
        given, method = json.loads(body), path.removeprefix("/api/")
        require(given["channel"] in CHATS, "channel_not_found")
        require(0 < len(given["text"]) <= 4000, "msg_too_long")
        self.markup.append(given["text"])
        if method == "chat.postEphemeral":
            self.told.append((given["user"], given["text"]))
            return {"ok": True}
        if method == "chat.update":
            require(given["ts"] in self.cards, "message_not_found")
        else:
            require(method == "chat.postMessage", "unknown_method")
        ts = given.get("ts") or f"{time.time():.6f}"
        self.cards[ts] = self.read(ts, given["channel"], given["blocks"])
        return {"ok": True, "channel": given["channel"], "ts": ts}

    def read(self, ts, chat, blocks):
        def text(node, limit):
            require(0 < len(node["text"]["text"]) <= limit, "invalid_blocks")
            return node["text"]["text"]

        require(len(blocks) <= 50, "invalid_blocks")
        require(not self.banned or self.banned not in str(blocks), "invalid_blocks")
        self.markup += [one["text"] for one in nodes(blocks) if one.get("type") == "mrkdwn"]
        (title,) = (text(one, 150) for one in blocks if one["type"] == "header")
        body, *status = (text(one, 3000) for one in blocks if one["type"] == "section")
        buttons = [one for one in nodes(blocks) if one.get("type") == "button"]
        require(len({one["action_id"] for one in buttons}) == len(buttons), "invalid_blocks")
        for one in buttons:
            sizes = len(one["action_id"]) <= 255 and len(one.get("value", "")) <= 2000
            require(sizes and text(one, 75), "invalid_blocks")
        (link,) = (one["url"] for one in buttons if "url" in one)
        pressed = {text(one, 75): one["value"] for one in buttons if "value" in one}
        return Shown(ts, chat, title, body, "".join(status), pressed, link)

    def click(self, card, value, user, *, age=0, secret=SECRET):
        payload = {
            "type": "block_actions",
            "trigger_id": token_hex(8),
            "user": {"id": user, "team_id": "T1"},
            "container": {"type": "message", "channel_id": card.chat, "message_ts": card.id},
            "actions": [{"type": "button", "action_id": "any", "value": value}],
        }
        body, at = urlencode({"payload": json.dumps(payload)}), int(time.time() - age)
        signature = hmac.new(secret.encode(), f"v0:{at}:{body}".encode(), "sha256").hexdigest()
        headers = {"X-Slack-Request-Timestamp": str(at), "X-Slack-Signature": f"v0={signature}"}
        return {"content": body, "headers": headers}


class FeishuServer(Platform):
    name, KEY, TOKEN = "feishu", "encrypt-key", "verification-token"
    LIMITED = 429, '{"code": 99991400, "msg": "limit"}', {"x-ogw-ratelimit-reset": "120"}

    def __init__(self):
        # The SDK keeps one access token for each app id, in the whole process.
        self.app, self.uuids = {"app_id": f"cli_{token_hex(8)}", "app_secret": "secret"}, {}
        super().__init__()

    def channel(self, **settings):
        from gatewright.integrations.feishu import Feishu

        own = {"encrypt_key": self.KEY, "verification_token": self.TOKEN, "base_url": self.url}
        return Feishu(**self.app | own | settings)

    def refusal(self, code):
        return 400, json.dumps({"code": code, "msg": "refused"}), {}

    def call(self, method, address, headers, body):
        given, url = json.loads(body), urlsplit(address)
        if url.path == "/open-apis/auth/v3/tenant_access_token/internal":
            require(given == self.app, 10014)
            return {"code": 0, "tenant_access_token": "t-1", "expire": 7200}
        require(headers["authorization"] == "Bearer t-1", 99991663)
        require(len(body) <= 30_000, 230025)
        require(len(given.get("uuid", "")) <= 50, 230001)
        route = re.fullmatch(r"/open-apis/im/v1/messages(?:/(\w+))?(/reply)?", url.path)
        content, (id, is_reply) = json.loads(given["content"]), route.groups()
        require(id is None or id in self.cards, 230011)
        require((method == "PATCH") == bool(id and not is_reply), 230001)
        if method == "PATCH":
            require(content["config"]["update_multi"], 230001)
            self.cards[id] = self.read(id, self.cards[id].chat, content)
            return {"code": 0}
        if given["uuid"] not in self.uuids:
            id = f"om_{token_hex(8)}"
            if is_reply:
                told = re.fullmatch(r'<at user_id="(\w+)"></at> (.*)', content["text"])
                self.told.append(told.groups())
                self.markup.append(told[2])
            else:
                require(parse_qs(url.query) == {"receive_id_type": ["chat_id"]}, 99992402)
                require(given["receive_id"] in CHATS, 230002)
                require(given["msg_type"] == "interactive", 230001)
                self.cards[id] = self.read(id, given["receive_id"], content)
            self.uuids[given["uuid"]] = id
        return {"code": 0, "data": {"message_id": self.uuids[given["uuid"]]}}

    def read(self, id, chat, card):
        tagged = [one for one in nodes(card) if "tag" in one]
        require(card["schema"] == "2.0" and len(tagged) <= 200, 230099)
        require(not self.banned or self.banned not in str(card), 230028)
        self.markup += [one["content"] for one in tagged if one["tag"] in ("markdown", "lark_md")]
        body, *status = (one["text"]["content"] for one in tagged if one["tag"] == "div")
        acts = {x["text"]["content"]: x["behaviors"][0] for x in tagged if x["tag"] == "button"}
        (link,) = (one["default_url"] for one in acts.values() if one["type"] == "open_url")
        pressed = {label: one["value"] for label, one in acts.items() if one["type"] == "callback"}
        title = card["header"]["title"]["content"]
        return Shown(id, chat, title, body, "".join(status), pressed, link)

    def click(self, card, value, user, *, token=TOKEN, **signing):
        event = {
            "operator": {"tenant_key": "t", "open_id": user},
            "action": {"tag": "button", "value": value},
            "context": {"open_message_id": card.id, "open_chat_id": card.chat},
        }
        header = {"event_id": token_hex(8), "token": token, "event_type": "card.action.trigger"}
        return self.signed({"schema": "2.0", "header": header, "event": event}, **signing)

    def signed(self, event, *, age=0, secret=KEY):
        from Crypto.Cipher import AES
        from Crypto.Util.Padding import pad

        start, key = os.urandom(16), hashlib.sha256(self.KEY.encode()).digest()
        sealed = AES.new(key, AES.MODE_CBC, start).encrypt(pad(json.dumps(event).encode(), 16))
        body = json.dumps({"encrypt": base64.b64encode(start + sealed).decode()})
        at, nonce = str(int(time.time() - age)), token_hex(4)
        signature = hashlib.sha256(f"{at}{nonce}{secret}{body}".encode()).hexdigest()
        headers = {"X-Lark-Request-Timestamp": at, "X-Lark-Request-Nonce": nonce}
        return {"content": body, "headers": headers | {"X-Lark-Signature": signature}}
