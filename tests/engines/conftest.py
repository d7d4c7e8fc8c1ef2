"""WebKit and Firefox, from Debian's packages. `make test-browsers` gives them a display."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver

from tests.engines.screen import Screen
from tests.server import LoadedServer


def program(*names: str) -> str:
    """Given a path, Selenium downloads nothing."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"{names[0]} is not installed: see docs/hosting.md.", pytrace=False)


def webkit() -> webdriver.Remote:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("MiniBrowser", *map(str, Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    # With no graphics card, compositing takes a quarter of these tests' processor time.
    environment = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment))


def firefox() -> webdriver.Remote:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # The server is on 127.0.0.1, and Firefox has no business anywhere else.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@pytest.fixture(scope="package", params=[webkit, firefox])
def driver(request):
    with request.param() as running:
        running.set_window_size(1180, 900)
        yield running


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Not the suite's shared one, because these tests restart it."""
    with LoadedServer(tmp_path_factory.mktemp("engines")) as running:
        yield running


@pytest.fixture
def screen(driver, server):
    yield Screen(driver, server.url)
    driver.get("about:blank")
