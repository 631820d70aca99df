"""Talking to another store, with the credentials in the environment."""

import os
from importlib.metadata import version
from typing import Any, Self
from urllib.parse import urlsplit

import httpx

from hub.errors import HubError
from hub.mirror.challenges import offers_basic, part_challenges
from ingest.urls import is_web

_CREDENTIALS = "METAHUB_REMOTE_USER and METAHUB_REMOTE_PASSWORD, or METAHUB_REMOTE_TOKEN"


class Remote:
    def __init__(self, url: str, timeout: float = 300) -> None:
        if not is_web(url) or "@" in urlsplit(url).netloc:
            raise HubError(f"give an http or https URL, and any credentials in {_CREDENTIALS}")
        self.url = url
        user, token = (os.environ.get(f"METAHUB_REMOTE_{name}") for name in ("USER", "TOKEN"))
        self._login = (user, os.environ.get("METAHUB_REMOTE_PASSWORD", "")) if user else None
        headers = {"User-Agent": f"metahub/{version('metahub')}"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        auth = httpx.DigestAuth(*self._login) if self._login else None
        self._client = httpx.Client(
            headers=headers, auth=auth, timeout=timeout, event_hooks={"response": [part_challenges]}
        )

    def send(
        self, method: str, graph: str | None = None, *, may_miss: bool = False, **more: Any
    ) -> httpx.Response:
        """Raises `HubError` unless it succeeds, or is a 404 that `may_miss` allows."""
        try:
            url = httpx.URL(self.url).copy_merge_params({"graph": graph} if graph else {})
            response = self._client.request(method, url, **more)
            # The password itself is sent only to a server that asks for it so.
            if self._login and offers_basic(response):
                self._client.auth = httpx.BasicAuth(*self._login)
                response = self._client.request(method, url, **more)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise HubError(f"{self.url}: {error}") from None
        if response.status_code == 401:
            raise HubError(f"{self.url} wants other credentials: set {_CREDENTIALS}")
        if not (response.is_success or (may_miss and response.status_code == 404)):
            cause = " ".join(response.text[:300].split())
            raise HubError(
                f"{self.url} answered {response.status_code} to {method} {graph or ''}: {cause}"
            )
        return response

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()
