"""The package index that holds a distribution's releases."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import requests
from packaging.version import InvalidVersion, Version
from pypi_simple import (
    PYPI_SIMPLE_ENDPOINT,
    DistributionPackage,
    NoSuchProjectError,
    PyPISimple,
    UnsupportedRepoVersionError,
)

from ..runtime.errors import refusal

USERNAME, PASSWORD = "ONTOC_INDEX_USERNAME", "ONTOC_INDEX_PASSWORD"
_TIMEOUT = 60
_REDIRECTING = ("UV_PUBLISH_URL", "UV_PUBLISH_INDEX", "UV_PUBLISH_CHECK_URL")


@dataclass(frozen=True)
class Index:
    """Releases are compared with, and uploaded to, one and the same index: by default PyPI."""

    simple: str
    upload: str

    @classmethod
    def at(cls, simple: str, upload: str) -> "Index":
        if upload and not simple:
            cause = "there is an address to upload to, and none to read earlier releases from"
            raise refusal("usage", "--index", cause, "give the index's simple API too")
        for url in filter(None, (simple, upload)):
            if not re.fullmatch(r"https?://[^\s/@]+(?:/\S*)?", url):
                fix = f"write it like https://host/simple/, and use {USERNAME} and {PASSWORD}"
                raise refusal("usage", "--index", "this is no URL, or it holds credentials", fix)
        if simple.rstrip("/") == PYPI_SIMPLE_ENDPOINT.rstrip("/") and not upload:
            return cls("", "")
        if simple and not upload:
            upload, found = re.subn(r"\+?simple/?$", "", simple)
            if not found:
                cause = f"{simple} does not end in /simple/, so its upload address is unknown"
                raise refusal("usage", "--index", cause, "give that with --upload")
        return cls(simple, upload)

    @property
    def url(self) -> str:
        return self.simple or PYPI_SIMPLE_ENDPOINT

    def releases(self, name: str) -> dict[Version, list[DistributionPackage]]:
        """The files of each published version."""
        with self._client() as client:
            try:
                files = client.get_project_page(name, timeout=_TIMEOUT).packages
            except NoSuchProjectError:
                return {}
        releases: dict[Version, list[DistributionPackage]] = {}
        for file in files:
            with suppress(InvalidVersion):
                releases.setdefault(Version(file.version or ""), []).append(file)
        return releases

    def download(self, file: DistributionPackage, path: Path) -> None:
        with self._client(file.url) as client:
            client.download_package(file, path, verify=bool(file.digests), timeout=_TIMEOUT)

    def publish(self, files: Sequence[Path]) -> None:
        """Upload with the credentials in the environment, or else by trusted publishing."""
        environment = {key: value for key, value in os.environ.items() if key not in _REDIRECTING}
        if credentials := _credentials():
            environment |= zip(
                ("UV_PUBLISH_USERNAME", "UV_PUBLISH_PASSWORD"), credentials, strict=True
            )
        address = ["--publish-url", self.upload] if self.upload else []
        command = [sys.executable, "-m", "uv", "publish", "--no-config", *address, *map(str, files)]
        if subprocess.run(command, env=environment, check=False).returncode:
            fix = f"set {USERNAME} and {PASSWORD}, or set up trusted publishing; then run it again"
            raise refusal("upload-failed", self.upload or "PyPI", "the upload failed", fix)

    @contextmanager
    def _client(self, url: str = "") -> Iterator[PyPISimple]:
        # PyPI is read without credentials, and they never go to another host than the index.
        own = self.simple and urlsplit(url or self.simple)[:2] == urlsplit(self.simple)[:2]
        try:
            with PyPISimple(self.url, auth=_credentials() if own else None) as client:
                yield client
        except (requests.RequestException, ValueError, UnsupportedRepoVersionError) as error:
            cause = f"the earlier releases cannot be read: {error!s:.300}"
            fix = f"check the address, and {USERNAME} and {PASSWORD}"
            raise refusal("index-unreadable", self.url, cause, fix) from None


def _credentials() -> tuple[str, str] | None:
    password = os.environ.get(PASSWORD)
    return (os.environ.get(USERNAME) or "__token__", password) if password else None
