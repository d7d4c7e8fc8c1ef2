"""The app in Chromium: its download, its start against bare Pyodide's, and its taps against the server's."""

import os
from collections.abc import Callable
from pathlib import Path
from statistics import median
from urllib.parse import urljoin

from playwright.sync_api import BrowserContext, Frame, Page, Playwright, sync_playwright

from benchmarks import servers
from benchmarks.clients import CSRF, DEVICE
from benchmarks.plan import Figures, Games, Size
from config.app import libraries
from tests.app import host as hosting
from tests.browser import chromium

WARM_UP = 3
# Sends a counter's tap as the outbox does, and returns the milliseconds until all of its answer has come. It runs on
# the log's own page, which has no socket, so that neither rival's time holds the drawing of a push.
TAP = """async () => {
  const headers = { "HX-Request": "true", "X-CSRFToken": document.cookie.match(/staffwork_csrf=(\\w+)/)[1] };
  const body = new URLSearchParams({ name: "soviet_losses", delta: 1, tap: crypto.randomUUID().slice(-12) });
  const start = performance.now();
  const reply = await fetch("../do/count/", { method: "POST", headers, body });
  if (!(await reply.text()).includes("p-soviet_losses")) throw new Error(`The tap gave ${reply.status}`);
  return performance.now() - start;
}"""
# Taps a counter as soon as the game is drawn, and returns the page's age once that tap is answered.
FIRST_TAP = """async () => {
  const body = () => document.querySelector("iframe")?.contentDocument?.body;
  const until = async (holds) => { while (!holds()) await new Promise((done) => setTimeout(done, 20)); };
  await until(() => body()?.dataset.tab);
  const { version } = body().dataset;
  body().querySelector("[aria-label='Increase Soviet step losses']").click();
  await until(() => body().dataset.version !== version && body().dataset.pending === "0");
  return performance.now();
}"""
# Starts Pyodide as its package has it, in a worker as the app does, and returns the page's age.
BARE_START = """async () => {
  const module = JSON.stringify(new URL("pyodide.mjs", location).href);
  const source = `(await (await import(${module})).loadPyodide()).runPython("1"); postMessage("")`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
  await new Promise((done) => (worker.onmessage = done));
  return performance.now();
}"""


def new_browser(playwright: Playwright, profile: Path) -> BrowserContext:
    """Its storage is on the disk, where a save has its real cost."""
    return playwright.chromium.launch_persistent_context(
        profile,
        executable_path=chromium.path(),
        args=chromium.FLAGS,
        locale="en",
        viewport={"width": 1180, "height": 820},
    )


def installed(browser: BrowserContext, address: str, campaign: Path | None = None) -> Frame:
    """Starts a demo of Typhoon! in the app, and returns its log."""
    page = browser.pages[0]
    page.goto(address)
    frame = page.frame_locator("iframe")
    if campaign:
        frame.locator("#import [type=file]").set_input_files(campaign)
        frame.get_by_role("button", name="Import").click()
        frame.locator(".seats").wait_for(timeout=120_000)
        frame.locator(".brand").click()
    frame.get_by_role("button", name="Try a demo: Typhoon!").click()
    frame.locator('body[data-live="yes"]').wait_for()
    [game] = page.main_frame.child_frames
    game.goto(urljoin(game.url, "log/"))
    return game


def in_new_tab(browser: BrowserContext, address: str, script: str) -> float:
    with browser.new_page() as page:
        page.goto(address, wait_until="commit")
        return float(page.evaluate(script))


def medians(rounds: int, warm_up: int, **trials: Callable[[], float]) -> Figures:
    times = [{name: trial() for name, trial in trials.items()} for _ in range(warm_up + rounds)]
    return {name: median(each[name] for each in times[warm_up:]) for name in trials}


def on_server(browser: BrowserContext, origin: str, games: Games, campaign: Path) -> Page:
    """Exports the campaign, and returns the demo's log."""
    cookies = {"staffwork_device": DEVICE["gm"], "staffwork_csrf": CSRF}
    browser.add_cookies([{"name": name, "value": value, "url": origin} for name, value in cookies.items()])
    export = browser.request.get(f"{origin}{games['campaign']['paths']['gm']}export.json")
    campaign.write_bytes(export.body())
    page = browser.pages[0]
    page.goto(f"{origin}{games['tap']['paths']['gm']}log/")
    return page


def measure(games: Games, size: Size) -> Figures:
    folder = Path(os.environ["STAFFWORK_DATA_DIR"]).resolve()
    site, campaign = hosting.build(folder / "app"), folder / "campaign.json"
    package = libraries.prepared() / "node_modules/pyodide"
    with (
        servers.staffwork() as (port, _),
        hosting.Host(site) as host,
        hosting.Host(package) as bare,
        sync_playwright() as playwright,
    ):
        browsers = [new_browser(playwright, folder / name) for name in ("served", "alone", "beside-campaign")]
        served = on_server(browsers[0], f"http://127.0.0.1:{port}", games, campaign)
        alone = installed(browsers[1], host.url)
        found = {"app_download_mb": host.sent_bytes / 1e6}
        beside = installed(browsers[2], host.url, campaign)
        found |= medians(
            size.rounds,
            WARM_UP,
            served_tap_ms=lambda: served.evaluate(TAP),
            app_tap_ms=lambda: alone.evaluate(TAP),
            app_campaign_tap_ms=lambda: beside.evaluate(TAP),
        )
        for frame in (alone, beside):
            frame.goto(urljoin(frame.url, ".."))
            frame.page.goto("about:blank")
        return found | medians(
            size.restarts + 2,
            1,
            pyodide_start_ms=lambda: in_new_tab(browsers[1], f"{bare.url}package.json", BARE_START),
            app_start_ms=lambda: in_new_tab(browsers[1], host.url, FIRST_TAP),
            app_campaign_start_ms=lambda: in_new_tab(browsers[2], host.url, FIRST_TAP),
        )
