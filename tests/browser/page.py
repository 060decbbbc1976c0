"""Drives the demo's page in Chromium, as a person would."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1100, "height": 900}


class Page:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list > article")

    def sit_as(self, name):
        self.page.select_option("#viewer-picker", label=name)
        return self.settled()

    def run(self, command, **options):
        page = self.page
        page.fill("#channel-composer-input", f"/{command}")
        page.locator(".command-entry strong").get_by_text(f"/{command}", exact=True).click()
        for name, value in options.items():
            field = page.locator(f'input[data-option="{name}"]')
            if not field.count():
                page.locator(".command-ghost").click()
                self._suggestion(name).click()
            field.fill(str(value))
            self.settled()
            if isinstance(value, bool):
                self._suggestion(str(value)).click()
        page.locator("#send-message").click()
        page.locator("#channel-composer-input").wait_for()
        return self.settled()

    def press(self, label):
        named = self.page.locator(".button-label").get_by_text(label, exact=True)
        self.messages.locator("button").filter(has=named).last.click()
        return self.settled()

    def pick(self, *labels):
        menu = self.messages.locator(".preview-select").filter(has_text=labels[0]).last
        menu.get_by_role("combobox").click()
        several = menu.get_by_role("listbox").get_attribute("aria-multiselectable") == "true"
        for label in labels:
            menu.locator(".option-label").get_by_text(label, exact=True).click()
        if several:
            self.page.locator(".channel-header").click()
        return self.settled()

    def fill(self, answers):
        form = self.page.locator(".modal-dialog")
        for label, text in answers.items():
            form.get_by_role("textbox", name=label).fill(text)
        form.get_by_role("button", name="Submit").click()
        return self.settled()

    def message(self, saying=""):
        return self.messages.filter(has_text=saying).last

    def settled(self):
        self.page.wait_for_timeout(100)
        self.page.wait_for_function("() => window.simcordPreview?.ready")
        return self

    def _suggestion(self, label):
        return self.page.locator(".command-suggestion-label").get_by_text(label, exact=True)


@contextmanager
def browser_at(url, viewport):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport=viewport, bypass_csp=True)
        page.goto(url)
        yield Page(page).settled()
        browser.close()


@contextmanager
def demo(viewport, game=None):
    """`kitbash demo`, open in a browser."""
    command = [sys.executable, "-u", "-c", "from bot.cli import main; main()", "demo"]
    command += ["--no-browser", *(["--game", game] if game else [])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            links = (re.search(r"http://127\S+", line) for line in process.stdout)
            with browser_at(next(filter(None, links))[0], viewport) as page:
                yield page
        finally:
            process.terminate()
