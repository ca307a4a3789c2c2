"""Starts a browser on local files, for the page's tests and its benchmark."""
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.firefox.service import Service as FirefoxService

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1200,900",
]

# Firefox hands a page's errors only to its own scripts. The console is emptied for the next test.
FIREFOX_ERRORS = """
const messages = Services.console.getMessageArray().filter((message) =>
    message instanceof Ci.nsIScriptError && !(message.flags & message.warningFlag) &&
    message.sourceName.startsWith("file:"));
Services.console.reset();
return messages.map((message) => message.message);
"""


def start() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or "chromium"
    # Chromium refuses to start its sandbox as root.
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    return webdriver.Chrome(service=ChromeService(shutil.which("chromedriver") or "chromedriver"), options=options)


class Chromium:
    def __init__(self) -> None:
        self.driver = start()

    def pretend(self, width: int, height: int, is_dark: bool, runs_scripts: bool) -> None:
        command = self.driver.execute_cdp_cmd
        command("Emulation.setDeviceMetricsOverride",
                {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        command("Emulation.setEmulatedMedia",
                {"features": [{"name": "prefers-color-scheme", "value": "dark" if is_dark else "light"}]})
        command("Emulation.setScriptExecutionDisabled", {"value": not runs_scripts})

    def errors(self) -> list[str]:
        return [entry["message"] for entry in self.driver.get_log("browser")]


class Firefox:
    def __init__(self) -> None:
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or "firefox"
        options.add_argument("--headless")
        service = FirefoxService(shutil.which("geckodriver") or "geckodriver", log_path=os.devnull,
                                 service_args=["--allow-system-access"])
        self.driver = webdriver.Firefox(service=service, options=options)

    def pretend(self, width: int, height: int, is_dark: bool, runs_scripts: bool) -> None:
        # A window cannot be as narrow as a phone, but the page's part of it can.
        with self.driver.context(self.driver.CONTEXT_CHROME):
            self.driver.execute_script("""
                const [width, height, isDark, runsScripts] = arguments;
                Services.prefs.setIntPref("layout.css.prefers-color-scheme.content-override", isDark ? 0 : 1);
                Services.prefs.setBoolPref("javascript.enabled", runsScripts);
                gBrowser.selectedBrowser.style.cssText = `width: ${width}px; height: ${height}px`;
            """, width, height, is_dark, runs_scripts)

    def errors(self) -> list[str]:
        with self.driver.context(self.driver.CONTEXT_CHROME):
            return list(self.driver.execute_script(FIREFOX_ERRORS))
