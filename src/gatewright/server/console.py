"""The console's files, served as they are. They hold no data, so they need no token."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; frame-ancestors 'self'; base-uri 'none'; form-action 'none'"
)
# Not from `mimetypes`, which on Windows may call a script plain text.
_MEDIA = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


class Console:
    def __init__(self, *, takes_tokens: bool, origins: Sequence[str]) -> None:
        self._origins = origins
        folder = files("gatewright.server") / "static"
        self._files = {
            file.name: (file.read_bytes(), media)
            for file in folder.iterdir()
            if (media := _MEDIA.get(file.name.rpartition(".")[2]))
        }
        if not takes_tokens:
            page, media = self._files["index.html"]
            self._files["index.html"] = page.replace(b'sign-in="token"', b'sign-in="host"'), media

    async def serve(self, request: Request) -> Response:
        if (file := self._files.get(request.path_params.get("name", "index.html"))) is None:
            raise HTTPException(404)
        return _response(request, *file, POLICY)

    async def serve_embedded(self, request: Request) -> Response:
        """The chat alone. The allowed origins may frame this, and no page of staff's."""
        page, media = self._files["index.html"]
        ancestors = " ".join(["frame-ancestors 'self'", *self._origins])
        policy = POLICY.replace("frame-ancestors 'self'", ancestors)
        return _response(request, page.replace(b"<body ", b"<body data-embedded "), media, policy)


def _response(request: Request, content: bytes, media: str, policy: str) -> Response:
    tag = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
    headers = {"ETag": tag, "Cache-Control": "no-cache", "Content-Security-Policy": policy}
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    return Response(content, media_type=media, headers=headers)
