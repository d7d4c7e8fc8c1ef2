"""One device, driven through Selenium."""

from collections.abc import Callable
from typing import Any

from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Remote
from selenium.webdriver.support.wait import WebDriverWait

from tests.server import PATIENCE

# The control, by "#id" or by name, once a tap at its centre would land on it.
# A script can see a page before a player does, with no styles yet and its controls in other places.
WITHIN_REACH = """
if (document.readyState !== "complete") return null;
const [wanted] = arguments;
const named = (control) => [control.getAttribute("aria-label") ?? control.innerText, control.title]
  .some((name) => name.replace(/\\s+/g, " ").trim().startsWith(wanted));
const controls = wanted.startsWith("#")
  ? [...document.querySelectorAll(wanted)]
  : [...document.querySelectorAll("button, a, summary, label")].filter(named);
return controls.find((control) => {
  if (control.disabled || !control.getClientRects().length) return false;
  control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
});
"""
SETTLED = 'body[data-live="yes"][data-pending="0"]:not(:has(#orders[aria-busy]))'


class Screen:
    def __init__(self, driver: Remote, origin: str) -> None:
        self.driver, self.origin = driver, origin

    def until(self, condition: Callable[[], Any], what: str) -> Any:
        # A script fails if the page changes under it.
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition(), f"gave up waiting for {what}")

    def run(self, script: str, *arguments: Any) -> Any:
        return self.driver.execute_script(script, *arguments)

    def find(self, selector: str) -> Any:
        return self.until(lambda: self.run("return document.querySelector(arguments[0])", selector), selector)

    def settle(self, role: str = "") -> None:
        self.find(SETTLED + (role and f'[data-role="{role}"]'))

    def sit(self, link: str) -> None:
        self.driver.get(self.origin + link)
        self.settle()

    def tap(self, control: str) -> None:
        """By "#id", or by the start of its accessible name."""
        found = self.until(lambda: self.run(WITHIN_REACH, control), f"“{control}” to be within reach")
        ActionChains(self.driver, duration=0).click(found).perform()

    def press(self, *controls: str) -> None:
        """Tap, and wait for the server's answer."""
        for control in controls:
            self.tap(control)
            self.settle()

    def tab(self, name: str) -> None:
        """By its name in the address."""
        self.run("location.hash = arguments[0]", name)
        self.find(f'body[data-tab="{name}"]')

    def text(self, selector: str = "body") -> str:
        # Firefox also answers None for a script that runs as its page is left.
        return " ".join((self.run("return document.querySelector(arguments[0])?.innerText", selector) or "").split())

    def shows(self, words: str, selector: str = "body") -> None:
        self.until(lambda: words in self.text(selector), f"“{words}” in {selector}")

    def html(self) -> str:
        return self.run("return document.documentElement.outerHTML")
