"""A finger that counts its taps, cannot scroll, and never has the system's keyboard."""

from playwright.sync_api import expect

from tests.browser.screens import settle

# Waits for the control to take taps. One that is off the screen, or cut off by what holds it, never will.
AIM = """async (control) => {
  for (let frames = 0; frames < 600; frames++) {
    const { x, y, width, height } = control.getBoundingClientRect();
    const spot = [x + width / 2, y + height / 2];
    if (spot[0] > innerWidth || spot[1] > innerHeight) break;
    if (control.contains(document.elementFromPoint(...spot))) return spot;
    await new Promise(requestAnimationFrame);
  }
  throw new Error(`Out of reach: ${control.outerHTML}`);
}"""
SCROLLED = """() => [...document.querySelectorAll("html, .desk, main, .rail")].filter(area => area.scrollTop)
  .map(area => `${area.className || area.tagName} by ${area.scrollTop}`)"""


class Finger:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, control):
        expect(control).to_be_visible()
        self.page.touchscreen.tap(*control.evaluate(AIM))
        self.taps += 1
        settle(self.page)
        scrolled = self.page.evaluate(SCROLLED)
        assert not scrolled, scrolled

    def press(self, name, within=None, **options):
        self.tap((within or self.page).get_by_role("button", name=name, **options))

    def open(self, name):
        self.tap(self.page.locator(".tabs, .subtabs").get_by_role("link", name=name, exact=True))

    def keys(self, text):
        for key in text:
            self.press(key, self.page.locator(".keypad:visible").last, exact=True)

    def type(self, box, text):
        self.tap(box)
        expect(box).to_have_attribute("inputmode", "none")
        self.keys(text)
