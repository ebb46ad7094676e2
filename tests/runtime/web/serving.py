"""Runs a package's `ui` on a free loopback port, in a thread of the test's own process."""

import importlib
import os
import shutil
import socket
import threading
from contextlib import closing, contextmanager

import pytest
import requests
import uvicorn

from tests.support import ROOT

TRAFFIC = ROOT / "schemas/traffic"
DATA = TRAFFIC / "data/valid/qingyun.yaml"
T = "https://example.org/traffic/"
ACCIDENT = T + "INC-QY-20260811-001"


def runtime(package, module):
    return importlib.import_module(f"{package.name}._runtime.{module}")


class Server:
    def __init__(self, package, store, url):
        self.package, self.store, self.url = package, store, url
        self.session = requests.Session()
        self.session.trust_env = False

    def request(self, method, path, token=None, headers=(), **given):
        headers = dict(headers) | ({"authorization": f"Bearer {token}"} if token else {})
        return self.session.request(method, self.url + path, headers=headers, timeout=120, **given)

    def get(self, path, **query):
        response = self.request("GET", f"/api/{path}", params=query)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, path, token=None, **body):
        return self.request("POST", f"/api/{path}", token, json=body)

    def tool(self, tool, /, **arguments):
        response = self.request("POST", f"/api/tools/{tool}", json=arguments)
        assert response.status_code == 200, response.text
        return response.json()

    def facts(self, entity):
        return self.tool("get", id=entity)["entity"]

    def edit(self, entity, version=None, token=None, **values):
        version = version or self.get("entity", id=entity)["version"]
        body = {"id": entity, "version": version, "values": values}
        return self.request("PATCH", "/api/entity", token, json=body)

    def token(self, name, role):
        issued = self.package.command("token", "add", name, "--role", role, "--store", self.store)
        return issued.stdout.strip()


def codes(response):
    return response.status_code, [each["code"] for each in response.json()["violations"]]


@contextmanager
def serving(package, store, *files, **settings):
    if files:
        loaded = package.command("load", *files, "--store", store)
        assert loaded.exit_code == 0, loaded.output
    chosen = runtime(package, "web.portal").Settings(str(store), **settings)
    with (
        closing(runtime(package, "web.command").open_portal(chosen)) as portal,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        engine = uvicorn.Server(uvicorn.Config(portal, log_level="warning", ws="none"))
        thread = threading.Thread(target=engine.run, args=([listener],))
        thread.start()
        server = Server(package, store, f"http://127.0.0.1:{listener.getsockname()[1]}")
        try:
            server.get("session")
            yield server
        finally:
            server.session.close()
            engine.should_exit = engine.force_exit = True
            thread.join()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
