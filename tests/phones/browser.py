"""Debian's Chromium as a phone."""

import shutil
from contextlib import contextmanager

# The shell has the same engine, and needs far less time without the windows around its pages.
_PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser"
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)
NO_BROWSER = "The phones' browser tests were SKIPPED: install chromium to run them"
DOUBLE_TAP_MS = 400
QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    flags = [*QUIET, "--font-render-hinting=none"]  # as on a phone, where words are narrower
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


class Handset:
    """`faults` gathers script errors, dialogs, breaches of the policy and foreign requests."""

    def __init__(self, browser, device, who="", width=390, height=760, locale="en-GB"):
        size = {"width": width, "height": height}
        self.context = browser.new_context(viewport=size, locale=locale)
        self.device, self.page, self.faults = device, self.context.new_page(), []
        self._last_tapped = ""
        self.page.set_default_timeout(30_000)
        self.page.on("pageerror", self.faults.append)
        self.page.on("dialog", lambda dialog: (self.faults.append(dialog), dialog.dismiss()))
        self.page.on("console", lambda line: "Policy" in line.text and self.faults.append(line))
        self.page.on(
            "request", lambda sent: sent.url.startswith(device.address) or self.faults.append(sent)
        )
        self.page.goto(device.link)
        if who:
            self.follow(who)

    def open(self, path):
        self.page.goto(self.device.address + path)

    def follow(self, name):
        """Presses a button that leads to a page."""
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=name).first.click()

    def catch_up(self, revision=None):
        self.page.wait_for_selector('main[aria-busy="false"]', state="attached")
        revision = revision or self.device.game()["revision"]
        shown = f'main:not(.cut-off, [aria-busy="true"]) > [data-revision="{revision}"]'
        self.page.wait_for_selector(shown, state="attached")

    def key(self, option):
        return self.page.locator(f'button[data-option="{option}"]')

    def tap(self, *options):
        """As a patient player would: each tap waits until the one before has been saved."""
        for option in options:
            self.catch_up()
            if option == self._last_tapped:
                self.page.wait_for_timeout(DOUBLE_TAP_MS)
            self.key(option).dispatch_event("click")
            self._last_tapped = option
            self.page.wait_for_selector('main[aria-busy="false"]', state="attached")
            assert not self.page.locator("#notice .refusal").all_text_contents()

    @property
    def scores(self):
        self.catch_up()
        return self.page.locator(".score").all_text_contents()

    @property
    def words(self):
        return self.page.locator("body").inner_text()
