"""A Chromium with a profile on the disk, in which the app is opened, closed and killed."""

from contextlib import suppress

import psutil
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.screens import PATIENCE_MS, TABLET
from tests.server import wait_for

MORE = "Increase Soviet step losses"
# A test's Python lives for seconds, so optimising its WebAssembly as hard as Chromium would costs more than it saves.
LIGHT_OPTIMISING = "--js-flags=--no-wasm-inlining --no-wasm-loop-unrolling --wasm-tiering-budget=60000000"


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


class Tablet:
    """`page` is the shell, and `screen` is the page in its frame."""

    def __init__(self, engine, profile, host, **options):
        self.engine, self.profile, self.host, self.errors = engine, profile, host, []
        self.options = {"viewport": TABLET, "locale": "en-GB", "reduced_motion": "reduce", "has_touch": True} | options
        self.switch_on()

    def switch_on(self):
        self.browser = self.engine.launch_persistent_context(
            self.profile, executable_path=chromium.path(), args=[*chromium.FLAGS, LIGHT_OPTIMISING], **self.options
        )
        self.browser.set_default_timeout(PATIENCE_MS)
        self.browser.on("weberror", lambda failure: self.errors.append(str(failure.error)))
        self.browser.on("console", lambda said: "Security Policy" in said.text and self.errors.append(said.text))
        self.page = None

    def open(self, below=""):
        """In a new tab."""
        self.page = self.browser.new_page()
        self.page.on("dialog", lambda question: question.accept())
        self.screen = self.page.frame_locator("body > iframe")
        self.page.goto(self.host.url + below, wait_until="commit")
        return self

    def reopen(self):
        self.page.close()
        return self.open()

    def install(self):
        self.open()
        expect(self.page.get_by_text("Ready to go offline")).to_be_visible()
        return self

    def fill_up(self):
        """Leaves the device with no room, and the app closed. Returns a function that makes room again."""
        # Chromium asks for the quota again only once it has used what it was granted.
        self.kill(whole_browser=True)
        storage, origin = self.browser.new_cdp_session(self.browser.new_page()), self.host.url.rsplit("/", 3)[0]
        storage.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
        return lambda: storage.send("Storage.overrideQuotaForOrigin", {"origin": origin})

    def go_offline(self):
        self.host.stop()
        self.browser.set_offline(True)

    def kill(self, whole_browser):
        """Nothing gets the time to finish a write."""
        flag, running = f"--user-data-dir={self.profile}", psutil.process_iter(["cmdline"])
        commands = {process: " ".join(process.info["cmdline"] or []) for process in running}
        main = next(process for process, words in commands.items() if flag in words and "--type=" not in words)
        family = [main, *main.children(recursive=True)]
        doomed = [each for each in family if whole_browser or "--type=renderer" in commands.get(each, "")]
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        if whole_browser:
            wait_for(lambda: not any(map(is_running, doomed)))
            self.switch_on()
        else:
            self.page.close()

    @property
    def frame(self):
        return self.page.locator("body > iframe").element_handle().content_frame()

    def settle(self, role=""):
        seat = f'[data-role="{role}"]' if role else ""
        self.screen.locator(f'body[data-live="yes"][data-pending="0"]{seat}').wait_for()

    def tap(self, name, role="button"):
        self.screen.get_by_role(role, name=name).filter(visible=True).first.tap()

    def press(self, *names):
        for name in names:
            self.tap(name)
            self.settle()

    def tab(self, name):
        self.screen.locator(".tabs").get_by_role("link", name=name, exact=True).tap()

    def counter(self, name="Soviet step losses"):
        return self.screen.get_by_role("status", name=name, exact=True)

    def shows(self, words, selector="body"):
        expect(self.screen.locator(selector)).to_contain_text(words)

    def go_back(self):
        with self.frame.expect_navigation():
            self.page.evaluate("history.back()")

    def go_home(self):
        self.tab("More")
        self.tap("This seat", "link")
        self.tap("Home page", "link")
        self.screen.locator(".hero").wait_for()

    def start_typhoon(self):
        self.tap("Start Typhoon!")
        self.tap("Scenario 5")
        self.settle("table")

    def look(self, name):
        self.tap(f"Secrets of {name}")
        self.tap("Show them")
        self.shows(f"only {name} should look")
        self.settle()

    def hand_back(self):
        self.tap("Hide and hand back")
        self.settle("table")

    def download(self, name, role="button"):
        with self.page.expect_download() as saved:
            self.tap(name, role)
        return saved.value

    def import_file(self, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.screen.locator("#import [type=file]").set_input_files(file)
        self.tap("Import")
