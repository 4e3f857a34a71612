"""Drives the page in headless Chromium."""

import json
import os
import shutil
import tempfile
import time
from unittest import mock

from harness import ENVIRONMENT
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

FLAGS = ("--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--no-proxy-server", "--lang=en-US")
# No wait in a passing test comes near this many seconds.
PATIENCE = 45
DESKTOP = (1280, 900)
PHONE = (360, 740)


def program(name):
    if not (path := shutil.which(name)):
        raise FileNotFoundError(f"{name} is not on PATH; run scripts/install test")
    return path


class Browser:
    """Elements are named by CSS selectors, and only those in sight count."""

    def __init__(self):
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        # Selenium would reach its own driver through a proxy.
        self._environment = mock.patch.dict(os.environ, ENVIRONMENT, clear=True)
        self._environment.start()
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium")
        for flag in (*FLAGS, f"--user-data-dir={self._profile.name}"):
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Service(program("chromedriver")), options=options)
        self._requests = []
        self.reset()

    def close(self):
        self.driver.quit()
        self._environment.stop()
        self._profile.cleanup()

    def reset(self):
        """Leaves one new tab, which has nothing stored and nothing logged."""
        old = self.driver.window_handles
        self.driver.switch_to.new_window("tab")
        new = self.driver.current_window_handle
        for handle in old:
            self.driver.switch_to.window(handle)
            self.driver.close()
        self.driver.switch_to.window(new)
        self.resize(*DESKTOP)
        self.use_scheme("light")
        self.console()
        self.requests().clear()

    def resize(self, width, height):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def use_scheme(self, scheme):
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def console(self):
        """The warnings and errors since the last call."""
        return [entry for entry in self.driver.get_log("browser")
                if entry["level"] in ("WARNING", "SEVERE")]

    def requests(self):
        """The URL of every request so far."""
        for entry in self.driver.get_log("performance"):
            message = json.loads(entry["message"])["message"]
            if message["method"] == "Network.requestWillBeSent":
                self._requests.append(message["params"]["request"]["url"])
        return self._requests

    def calls(self, method):
        return sum(url.endswith(f"/v1/{method}") for url in self.requests())

    def each(self, selector, expression):
        """The value of a JavaScript expression for each element `e`."""
        return self.script(
            "return [...document.querySelectorAll(arguments[0])]"
            f".filter((e) => e.checkVisibility()).map((e) => {expression})", selector)

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def rows(self, panel):
        """The keys of a panel's rows, which for papers are their ids."""
        return self.each(f"{panel} li[data-key]", "e.dataset.key")

    def table(self, panel):
        """Opens the table beside a chart, and returns its body."""
        if not self.texts(f"{panel} table"):
            self.click(f"{panel} summary")
        return self.each(f"{panel} tbody tr", "[...e.cells].map((c) => c.textContent)")

    def wait(self, read, accept=bool):
        """Polls `read`, and returns its first value that is accepted."""
        deadline = time.monotonic() + PATIENCE
        while not accept(value := read()):
            if time.monotonic() > deadline:
                raise AssertionError(f"still {value!r}, with {self.console()} on the console, "
                                     f"and on the page:\n{self.each('body', 'e.innerText')}")
            time.sleep(0.03)
        return value

    def wait_for_text(self, selector, text):
        self.wait(lambda: " ".join(self.texts(selector)), lambda shown: text in shown)

    def wait_for_rows(self, panel, papers):
        ids = [paper.id for paper in papers]
        self.wait(lambda: self.rows(panel), lambda shown: shown == ids)

    def settle(self):
        """Waits until the page is connected, and no panel awaits an answer."""
        self.wait(lambda: self.texts("#connection") == ["Live"] and
                  not self.texts("[data-state=loading], [data-state=stale]"))

    def open(self, server, path):
        self.driver.get(f"http://{server.http}{path}")

    def visit(self, server, path):
        self.open(server, path)
        self.settle()

    def location(self):
        return self.script("return location.pathname + location.search")

    def element(self, selector):
        self.wait(lambda: self.texts(selector))
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.element(selector).click()

    def type(self, selector, *keys):
        self.element(selector).send_keys(*keys)

    def paste(self, selector, text):
        self.click(selector)
        self.driver.execute_cdp_cmd("Input.insertText", {"text": text})

    def press(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)

    def has_focus(self, selector):
        return self.script("return document.activeElement.matches(arguments[0])", selector)

    def tab_to(self, selector):
        for _ in range(100):
            webdriver.ActionChains(self.driver, duration=0).send_keys(Keys.TAB).perform()
            if self.has_focus(selector):
                return
        raise AssertionError(f"the Tab key does not reach {selector}")

    def overflow(self):
        """How many pixels the page can be scrolled sideways."""
        return self.script(
            "const e = document.documentElement; return Math.max(0, e.scrollWidth - e.clientWidth)")
