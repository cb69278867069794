"""Vendure's GraphQL APIs. A failure comes as HTTP 200, in `errors` or as an `ErrorResult`."""

from typing import Any

import httpx2

TIMEOUT = 30
OR_ERROR = "... on ErrorResult { errorCode message }"
_LOGIN = f"""mutation($user: String!, $password: String!) {{
  login(username: $user, password: $password) {{ {OR_ERROR} }}
}}"""


class Declined(Exception):
    """An `ErrorResult`: Vendure's answer that it will not do this."""


class Failed(Exception):
    """Any other error. It does not say whether the call had an effect."""


class Forbidden(Failed):
    """Not signed in, or not allowed. Vendure checks this before it does anything."""


class Api:
    """One session. It never sends a call again by itself."""

    def __init__(self, endpoint: str) -> None:
        self.endpoint = endpoint
        self.http = httpx2.Client(timeout=TIMEOUT)
        self._token: str | None = None

    def call(self, query: str, **variables: object) -> Any:
        """The value of the query's one field."""
        headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        body = {"query": query, "variables": variables}
        response = self.http.post(self.endpoint, json=body, headers=headers)
        self._token = response.headers.get("vendure-auth-token", self._token)
        answer = response.raise_for_status().json()
        for error in answer.get("errors", ()):
            is_forbidden = error.get("extensions", {}).get("code") == "FORBIDDEN"
            raise (Forbidden if is_forbidden else Failed)(error["message"])
        (value,) = answer["data"].values()
        if isinstance(value, dict) and "errorCode" in value:
            raise Declined(f"{value['errorCode']}: {value['message']}")
        return value


class AdminApi(Api):
    """Signs in at its first call, and again when its session has expired."""

    def __init__(self, url: str, user: str, password: str) -> None:
        super().__init__(f"{url}/admin-api")
        self._credentials = {"user": user, "password": password}

    def call(self, query: str, **variables: object) -> Any:
        try:
            return super().call(query, **variables)
        except Forbidden:
            try:
                super().call(_LOGIN, **self._credentials)
            except Declined as declined:
                raise Forbidden("Check VENDURE_USER and VENDURE_PASSWORD.") from declined
            return super().call(query, **variables)
