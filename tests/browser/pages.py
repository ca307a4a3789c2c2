"""The HTML report, as a reader uses it. All tests share one Chromium, or Firefox with SYMSIFT_BROWSER=firefox."""
import os
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

import browser
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.color import Color
from selenium.webdriver.support.wait import WebDriverWait

DATA = Path(__file__).resolve().parents[2] / "data"
OLD, NEW = "app::old::Parser::run", "app::fresh::Parser::run"
TRAIT = "<app::net::Socket<T> as app::io::Write>::flush"
HOSTILE = [
    "<img src=x onerror=document.title=1>",
    "</script><script>document.title=1</script>",
    "</noscript><img src=x>",
    "<!--<script>",
    '"><b onclick=x>&amp;',
    "\x1b[2J\u202eevil",
]

# What is wrong with the visible text: too small, beyond the screen, or a number that is cut or wrapped.
LAYOUT_FAULTS = """
const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
const walker = document.createTreeWalker(document.querySelector(".shown"), NodeFilter.SHOW_TEXT);
while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement, range = new Range();
    if (!node.data.trim() || !parent.checkVisibility()) continue;
    if (parseFloat(getComputedStyle(parent).fontSize) < 11) faults.push("small: " + node.data);
    for (const number of node.data.matchAll(/[+-]?\\d+(,\\d{3})+|^[+-][\\d.]+[KMBT%]$/g)) {
        range.setStart(node, number.index);
        range.setEnd(node, number.index + number[0].length);
        const boxes = range.getClientRects();
        const limit = parent.closest("td, button, svg, .item, body").getBoundingClientRect();
        if (boxes.length !== 1 || boxes[0].left < limit.left - 1 || boxes[0].right > limit.right + 1)
            faults.push("cut: " + number[0]);
    }
}
for (const target of document.querySelectorAll(".shown :is(a, button, summary, input)")) {
    const { width, height } = target.getBoundingClientRect();
    if (target.checkVisibility() && Math.min(width, height) < 23.9) faults.push("hard to tap: " + target.outerHTML);
}
return faults;
"""

# Whether all of an element is in the window, with nothing over it and nothing to scroll within it.
IS_IN_SIGHT = """
const element = arguments[0], box = element.getBoundingClientRect();
return box.top >= -1 && box.bottom <= innerHeight + 1 && element.scrollHeight <= box.height + 1 &&
    element.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
"""


def write(path: str, text: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def flat(path: str, costs: dict[str, int]) -> None:
    rows = "".join(f"fn={name}\n1 {cost}\n" for name, cost in costs.items())
    write(path, f"cmd: ./bench\nevents: Ir\nfl=app.c\n{rows}summary: {sum(costs.values())}\n")


def calling(path: str, parser: str, own: int, copies: int, flush: int) -> None:
    """main calls the parser and flush, and the parser calls the C library."""
    copied = copies * 1000
    write(path, f"""events: Ir Dr
ob=/bin/app\nfl=src/main.rs\nfn=main\n1 100 5
cfn={parser}\ncalls=7 1\n2 {own + copied} 50
cfn={TRAIT}\ncalls=3 1\n3 {flush} {own // 1000}
fn={parser}\n1 {own} 50
cob=/lib/libc.so.6\ncfi=memcpy.S\ncfn=memcpy\ncalls={copies} 1\n2 {copied} 0
fn={TRAIT}\n9 {flush} {own // 1000}
ob=/lib/libc.so.6\nfl=memcpy.S\nfn=memcpy\n1 {copied} 0
""")


def make_pair() -> None:
    calling("a", OLD, 50_000_000, 1000, 8_000_000)
    calling("b", NEW, 50_359_185, 10_000, 6_000_000)


def make_suite(count: int) -> None:
    for i in range(count):
        flat(f"base/case {i}", {"work": 100_000_000})
        flat(f"candidate/case {i}", {"work": 100_000_000 + {1: 9_359_185, 2: -20_000_000}.get(i, i)})
    flat("base/gone", {"work": 1})


def make_series() -> None:
    """The parser grows in v2 and v5, and is renamed in v3. One run of v4 cannot be read."""
    for step, cost in enumerate([7_000_000, 7_000_000, 7_900_000, 7_900_000, 7_900_000, 7_950_000]):
        flat(f"h/v{step}/load", {OLD if step < 3 else NEW: cost, "main": 10})
        flat(f"h/v{step}/save", {OLD if step < 3 else NEW: 5_000_000 - 1000 * step, "main": 10})
    write("h/v4/save", "cmd: ./bench\nevents: Ir\nfl=app.c\nfn=main\n1 many\n")


def make_chain(depth: int) -> None:
    """Each function calls the next, and only the last one changes. The tenth has a small callee too."""
    for path, cost in [("a", 1_000_000), ("b", 2_000_000)]:
        side = cost // 40
        calls = ""
        for i in range(depth):
            below = cost + 10 * (depth - i - 1) + (side if i < 10 else 0)
            calls += f"fn=pass{i}\n1 10\ncfn=pass{i + 1}\ncalls=1 1\n2 {below}\n"
            calls += f"cfn=aside\ncalls=1 1\n3 {side}\n" if i == 10 else ""
        write(path, f"events: Ir\nfl=app.c\n{calls}fn=pass{depth}\n1 {cost}\nfn=aside\n1 {side}\n")


def make_many(count: int) -> None:
    flat("a", {f"f{i}": 1000 for i in range(count)})
    flat("b", {f"f{i}": 2000 - i for i in range(count)})


def setUpModule() -> None:
    PageTest.browser = browser.Firefox() if os.environ.get("SYMSIFT_BROWSER") == "firefox" else browser.Chromium()
    unittest.addModuleCleanup(PageTest.browser.driver.quit)


class PageTest(unittest.TestCase):
    browser: browser.Chromium | browser.Firefox

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        self.driver = self.browser.driver
        self.pages = 0
        self.pretend()

    def tearDown(self) -> None:
        # A script's error would be logged, and so would an attempt to fetch.
        self.assertEqual(self.browser.errors(), [])

    def pretend(self, width: int = 1200, height: int = 650, is_dark: bool = False, runs_scripts: bool = True) -> None:
        self.browser.pretend(width, height, is_dark, runs_scripts)

    def open(self, *arguments: str, status: int = 0, address: str = "") -> None:
        done = subprocess.run(["symsift", *arguments, "--format", "html"], capture_output=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        self.pages += 1
        page = Path(f"page{self.pages}.html").resolve()
        page.write_bytes(done.stdout)
        self.driver.get(page.as_uri() + address)
        loaded = "return document.readyState === 'complete' && location.pathname.endsWith(arguments[0])"
        self.until(lambda: self.driver.execute_script(loaded, page.name))

    def all(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements(By.CSS_SELECTOR, f".shown :is({selector})")

    def one(self, selector: str, text: str = "") -> WebElement:
        script = """return Array.from(document.querySelectorAll(arguments[0])).find((element) =>
            element.checkVisibility() && (element.innerText ?? element.textContent).includes(arguments[1]))"""
        # On a busy machine, a view may be shown a moment after its page has loaded.
        element: WebElement = WebDriverWait(self.driver, 20, poll_frequency=0.05).until(
            lambda driver: driver.execute_script(script, f".shown :is({selector})", text),
            f"no {selector} has {text!r}")
        return element

    def texts(self, selector: str) -> list[str]:
        script = "return Array.from(document.querySelectorAll(arguments[0]), (element) => element.textContent)"
        return list(self.driver.execute_script(script, f".shown :is({selector})"))

    def column(self, title: str) -> list[str]:
        return self.texts(f'.grid td[data-title="{title}"]')

    def until(self, is_so: Callable[[], object]) -> None:
        WebDriverWait(self.driver, 20, poll_frequency=0.05).until(lambda _: is_so())

    def wait_for(self, heading: str) -> None:
        self.until(lambda: heading in self.texts("header")[0])

    def assert_in_sight(self, element: WebElement) -> None:
        self.assertTrue(self.driver.execute_script(IS_IN_SIGHT, element), element.text)

    def press(self, *keys: str) -> None:
        ActionChains(self.driver).send_keys(*keys).perform()

    def search(self, query: str, where: str = ".grid") -> None:
        # As a paste, which is many times faster than typing.
        self.driver.execute_script("const [input, query] = arguments; input.focus(); input.value = query;"
                                   "input.dispatchEvent(new Event('input'))", self.one(f"{where} input"), query)


class Comparison(PageTest):
    def test_the_answer_comes_first(self) -> None:
        make_pair()
        self.open("a", "b", "--fail-above", "1%", status=1)
        self.assertEqual(self.one("h1").text, "SLOWER by 7,359,185 instructions, +12.47%")
        self.assertEqual(self.texts(".facts dd"),
                         ["failed; the limit is 1%", "59,000,100", "a callgrind", "b callgrind"])
        self.assertEqual([text.split()[0] for text in self.texts(".list h2")], ["Slower", "Faster", "Renamed"])
        self.assertIn("above the limit", self.one(".alarm").text)

    def test_a_finding_opens_to_calls_lines_and_evidence(self) -> None:
        make_pair()
        write("src/main.rs", "".join(f"statement_{line}();\n" for line in range(1, 10)))
        self.open("a", "b", "--source", ".")
        cause = self.one(".list details[open]").text
        for part in ["+9,359,185", "in memcpy", "9,000 more calls", "at line 2", "statement_2();", OLD, "Evidence"]:
            self.assertIn(part, cause)
        self.assertNotIn("statement_9", self.one(".list", "Faster").text)
        self.one("summary", "Socket::flush").send_keys(Keys.ENTER)
        self.assertIn("statement_9", self.one(".list", "Faster").text)
        self.one(".grid td button", "Parser::run").send_keys(Keys.ENTER)
        self.assertIn("in memcpy", self.one(".opened").text)

    def test_lines_that_nobody_asked_for_give_no_warning(self) -> None:
        write("a", "events: Ir\nfl=???\nfn=f\n0 1000\n")
        write("b", "events: Ir\nfl=???\nfn=f\n0 2000\n")
        self.open("a", "b")
        self.assertEqual(self.texts(".caution"), [])
        self.open("a", "b", "--lines")
        self.assertIn("no line numbers", self.one(".caution").text)

    def test_the_waterfall_adds_up_to_the_headline_and_explains_its_grades(self) -> None:
        self.open(str(DATA / "transfer-client.diff.txt"))
        *terms, last = self.texts(".waterfall .amount")
        self.assertEqual(terms, ["-3,419", "-2,139", "+26"])
        self.assertEqual(sum(int(term.replace(",", "")) for term in terms), int(last.replace(",", "")))
        self.assertIn("noise of +2,139", self.texts(".waterfall .what")[1])
        self.assertEqual(self.texts(".waterfall ~ p.note b"), ["traced", "presumed"])
        self.assertIn(f" by {last[1:]} ", self.one("h1").text)
        self.assertIn("Unlisted", self.texts(".list h2")[-1])

    def test_each_event_has_a_view_and_the_worst_opens(self) -> None:
        make_pair()
        self.open("b", "a", "--event", "Ir,Dr")
        self.one(".events a", "Dr").click()
        self.wait_for("FASTER by 359 Dr")
        write("limits", "* 50% event=Ir\n* 1 event=Dr\n")
        self.open("a", "b", "--event", "Ir,Dr", "--thresholds", "limits", status=1)
        self.assertIn("SLOWER by 359 Dr", self.one("h1").text)

    def test_runs_and_their_interval(self) -> None:
        for run, spin in enumerate([5000, 5900, 4200, 5300, 6100, 4700]):
            flat(f"base/{run}", {"work": 1_000_000, "spin": spin})
            flat(f"candidate/{run}", {"work": 1_100_000, "spin": 10_500 - spin})
        self.open("--runs", "base", "candidate")
        self.assertRegex(self.one("header").text, "The change is between .*, from 6 runs a side")
        self.assertIn("measured", self.one(".list", "Noise").text)
        self.assertEqual(self.one(".facts summary").text, "12 files")

    def test_each_fold_opens(self) -> None:
        make_many(120)
        self.open("a", "b")
        self.one(".list > .rest > summary", "112 more").click()
        self.one(".list .rest summary", "f9").click()
        self.assertIn("1,991", self.one(".rest details[open]").text)
        self.one(".list .rest a", "under All functions").click()
        self.assert_in_sight(self.one(".grid .tools"))
        for side, cost in [("base", 1000), ("candidate", 2000)]:
            flat(f"{side}/s", {f"f{i}": cost + i * cost // 1000 for i in range(12)})
        self.open("base", "candidate")
        self.assertEqual(self.texts(".rest .item:not(summary) code"), ["f3", "f2", "f1", "f0"])


class FlameGraph(PageTest):
    def test_it_zooms_and_searches(self) -> None:
        make_pair()
        self.open("a", "b")
        frames = ["all+7,359,185", "main+7,359,185", "Parser::run+9,359,185", "memcpy+9,000,000"]
        self.assertEqual(self.texts(".frames button"), [*frames, "Socket::flush-2,000,000"])
        self.one(".frames button", "Parser::run").click()
        self.assertEqual(self.texts(".frames button"), frames)
        self.press(Keys.DOWN)
        self.assertIn("1,000,000 → 10,000,000", self.one(".flame .readout").text)
        self.driver.back()
        self.until(lambda: len(self.all(".frames button")) == 5)
        self.search("m", ".flame")
        self.assertIn("2 found, with a change of +7,359,185", self.one(".flame output").text)
        self.search(" Socket :: flush", ".flame")
        self.press(Keys.ENTER)
        self.assertEqual(self.texts(".frames :not(.caller) > span"), ["Socket::flush"])
        self.search(OLD, ".flame")
        self.assertIn("1 found, with a change of +9,359,185", self.one(".flame output").text)

    def test_a_frame_leads_to_its_line_and_its_finding(self) -> None:
        make_pair()
        self.open("a", "b", address="#top?q=absent")
        self.one(".frames button", "Socket::flush").click()
        self.assertIn("src/main.rs:9", self.one(".readout").text)
        self.press(Keys.ESCAPE)
        self.one(".frames button", "memcpy").click()
        self.assertIn("Called from Parser::run, at src/main.rs:2", self.one(".readout").text)
        self.one(".readout a").click()
        self.assert_in_sight(self.one('[aria-expanded="true"]', "Parser::run"))
        self.assertIn("9,000 more calls", self.one(".opened").text)
        self.driver.back()
        self.until(lambda: not self.all(".opened"))
        self.assert_in_sight(self.one(".readout", "memcpy"))

    def test_a_diff_has_changes_and_no_costs(self) -> None:
        self.open(str(DATA / "transfer-client.diff.txt"), address="#top?width=cost")
        self.assertEqual(self.texts(".flame .readout p")[0], "-5,522 with its callees; its own change is 0")
        self.assertEqual(self.all(".choice"), [])

    def test_callers_that_only_pass_a_change_on_are_folded(self) -> None:
        make_chain(40)
        self.open("a", "b")
        frames = self.texts(".frames span")
        self.assertEqual(frames[:4], ["all", "39 more callers, down to pass38", "pass39", "pass40"])
        self.assertEqual(len(self.all('.frames [aria-label="aside +25,000"]')), 1)
        self.one(".frames button", "pass40").click()
        self.assertEqual(len(self.all(".frames button")), 5)
        self.one(".fold").click()
        self.assertEqual(len(self.all(".frames button")), 42)

    def test_the_readout_is_whole_and_stays_in_sight(self) -> None:
        self.pretend(width=390, height=600)
        make_chain(40)
        self.open("a", "b", address="#top?frames=all")
        self.driver.execute_script("scrollTo(0, 0)")
        self.press(Keys.DOWN * 3)
        self.assert_in_sight(self.driver.switch_to.active_element)
        self.assert_in_sight(self.one(".readout", "pass2"))
        name = "::".join(f"a_long_module_name_{i}" for i in range(12))
        flat("a", {name: 1000, "other": 1000, "sliver": 1000})
        flat("b", {name: 2000, "other": 1900, "sliver": 1050})
        self.open("a", "b")
        self.driver.execute_script("arguments[0].focus()", self.one(".frames button"))
        self.press(Keys.DOWN)
        self.assert_in_sight(self.one(".readout", name))
        ActionChains(self.driver, duration=0).move_to_element(self.one(".frames button", "other")).perform()
        self.assertIn("other", self.one(".readout").text)
        ActionChains(self.driver, duration=0).move_to_element(self.one(".readout")).perform()
        self.assertIn(name, self.one(".readout").text)
        self.assertEqual(len(self.all(".frames button")), 3)
        self.one(".narrow summary", "1 narrow frame").click()
        self.one(".narrow button").click()
        self.assertIn("sliver", self.one(".readout").text)


class Tables(PageTest):
    def test_sorting_is_by_size_and_says_so(self) -> None:
        flat("a", {"small": 1000, "fall": 9000, "rise": 1000, "Zed": 1000})
        flat("b", {"small": 1009, "fall": 1000, "rise": 1700, "Zed": 1080})
        self.open("a", "b")
        self.assertEqual(self.column("Real"), ["-8,000", "+700", "+80", "+9"])
        self.assertIn("the size of “Real”, largest first", self.one(".grid output").text)
        self.one("th button", "Real").click()
        self.assertEqual(self.column("Real"), ["+9", "+80", "+700", "-8,000"])
        self.assertEqual(self.texts('[aria-sort="ascending"]'), ["Real"])
        self.one("th button", "Function").send_keys(Keys.ENTER)
        self.assertEqual(self.column("Function"), ["fall", "rise", "small", "Zed"])

    def test_search_takes_short_and_old_names(self) -> None:
        make_pair()
        self.open("a", "b")
        self.press("/", "memcpy")
        self.assertEqual(self.column("Function"), ["memcpy"])
        for query in ["Socket::flush", "  socket :: FLUSH ", TRAIT, "Socket<...T...>::flush"]:
            self.search(query)
            self.assertEqual(self.column("Function"), ["Socket::flush"], query)
        for query in [OLD, "app::{old => fresh}"]:
            self.search(query)
            self.assertEqual(self.column("Function"), ["Parser::run"], query)
        self.search("absent")
        self.assertIn("0 of 3 functions", self.one(".grid output").text)

    def test_rows_beyond_the_first_are_found_and_shown(self) -> None:
        make_many(120)
        self.open("a", "b")
        self.assertEqual(len(self.column("Real")), 50)
        self.one(".more").click()
        self.one(".more").click()
        self.assertEqual(self.column("Function"), [f"f{i}" for i in range(120)])
        self.search("f119")
        self.assertEqual(self.column("Real"), ["+881"])

    def test_counts_beyond_a_double_keep_their_digits(self) -> None:
        flat("a", {"f": 1})
        flat("b", {"f": 2**60 + 2})
        self.open("a", "b")
        self.assertEqual(self.column("Real"), [f"+{2**60 + 1:,}"])
        self.assertEqual(self.all(".flame"), [])


class Navigation(PageTest):
    def test_a_scenario_has_a_view_and_a_way_back(self) -> None:
        make_suite(4)
        self.open("base", "candidate", "--fail-above", "1%", status=1)
        self.assertIn("2 of 5 scenarios failed the gate. The limit is 1%.", self.one("header").text)
        self.search("failed")
        self.assertEqual(self.column("Scenario"), ["case 1", "gone"])
        self.search("case")
        self.one("th button", "Change").click()
        for go_back in [self.driver.back, lambda: self.one(".back").click()]:
            self.one("td a", "case 1").send_keys(Keys.ENTER)
            self.wait_for("SLOWER by 9,359,185")
            self.assertTrue(self.driver.current_url.endswith("#scenario/case%201"))
            self.assertEqual(self.column("Function"), ["work"])
            go_back()
            self.wait_for("5 scenarios")
            self.assertEqual(self.column("Scenario"), ["case 2", "case 1", "case 3", "case 0"])
            self.assertEqual(self.driver.switch_to.active_element.text, "case 1")
        self.driver.refresh()
        self.assertEqual(self.one(".grid input").get_attribute("value"), "case")

    def test_limits_that_differ_are_in_the_table(self) -> None:
        make_suite(2)
        write("limits", "* 1%\n*1 20%\ngone 1\n")
        self.open("base", "candidate", "--thresholds", "limits", "--allow-missing")
        self.assertEqual(dict(zip(self.column("Scenario"), self.column("Limit"))),
                         {"case 0": "1%", "case 1": "20%", "gone": ""})

    def test_the_way_back_keeps_the_row(self) -> None:
        make_suite(45)
        self.open("base", "candidate")
        self.one("td a", "case 0").send_keys(Keys.ENTER)
        self.wait_for("case 0")
        self.press(Keys.TAB, Keys.ENTER)
        self.wait_for("46 scenarios")
        self.assertEqual(self.driver.switch_to.active_element.text, "case 0")
        self.assert_in_sight(self.driver.switch_to.active_element)

    def test_what_was_opened_is_in_the_address(self) -> None:
        self.pretend(height=400)
        make_many(120)
        self.open("a", "b")
        self.one("summary", "f7").click()
        self.until(lambda: "open=" in self.driver.current_url)
        self.driver.refresh()
        self.assert_in_sight(self.one("details[open] > summary", "f7"))
        self.one(".more").click()
        self.one(".grid td button", "f77").click()
        address = self.driver.current_url
        for come_back in [self.driver.back, lambda: self.driver.get(address)]:
            self.driver.get("about:blank")
            come_back()
            self.assert_in_sight(self.one('[aria-expanded="true"]', "f77"))
            self.assertIn("1,923", self.one(".opened").text)
            self.one("details[open] > summary", "f7")

    def test_an_address_opens_any_scenario(self) -> None:
        make_suite(30)
        self.open("base", "candidate", address="#scenario/case%200")
        self.assertEqual(self.texts(".subject, h1"), ["case 0", "NO REAL CHANGE"])
        self.open("base", "candidate", address='#no"such?sort=x&zoom=9')
        self.assertIn("31 scenarios", self.one("h1").text)


class Histories(PageTest):
    def test_a_point_leads_to_its_step(self) -> None:
        make_series()
        self.open("batch", "--series", "h", status=2)
        self.assertEqual(self.column("Drift"), ["+950,000", "-5,000"])
        self.assertIn("v4", self.one(".alarm", "Unreadable").text)
        self.assertEqual((len(self.all(".plot .rename")), len(self.all(".plot .error"))), (2, 1))
        self.driver.execute_script("arguments[0].scrollIntoView()", self.one(".chart"))
        ActionChains(self.driver, duration=0).move_to_element(self.one(".plot .rename")).click().perform()
        self.wait_for("+950,000 instructions")
        self.assertRegex(self.one(".step").text, "(?s)v3.*Renamed.*old => fresh")
        self.one(".plot").send_keys(Keys.LEFT, Keys.ENTER)
        self.assertRegex(self.one(".step").text, r"(?s)v2.*\+900,000\s+Parser::run")
        self.assertEqual(self.column("Drift"), ["0", "+900,000", "+900,000", "+900,000", "+950,000"])
        self.assertEqual(self.column("Main cause")[1], "Parser::run +900,000")
        self.assertEqual(self.texts(".list a"), ["v2", "v5"])

    def test_a_followed_function_leads_and_is_flat_between_changes(self) -> None:
        make_series()
        self.open("batch", "--series", "h", "--follow", "Parser::run", status=2)
        self.assertEqual(sorted(self.texts("h2 a")), [f"{NEW}, was {OLD}, in {name}" for name in ["load", "save"]])
        self.assertLess(self.one(".chart").rect["y"], self.one(".grid").rect["y"])
        self.one("h2 a", "in load").click()
        self.wait_for("a real sum of +950,000")
        self.assertEqual(self.column("Step"), ["v2", "v3", "v5"])
        self.assertRegex(self.one(".plot .level").get_attribute("d"), r"^M[\d. ]+(H[\d.]+V[\d.]+){3}H[\d.]+$")

    def test_a_step_reached_by_keyboard_is_read_out(self) -> None:
        self.pretend(height=300)
        make_series()
        self.open("batch", "--series", "h", status=2, address="#scenario/load/Ir")
        self.one(".plot").send_keys(Keys.HOME, Keys.RIGHT)
        self.assert_in_sight(self.one(".readout", "v2 real +900,000"))
        ActionChains(self.driver, duration=0).move_to_element_with_offset(self.one(".plot"), 500, 0).perform()
        self.assertIn("v5", self.one(".readout").text)
        ActionChains(self.driver, duration=0).move_to_element(self.one(".readout")).perform()
        self.assertIn("v2", self.one(".readout").text)

    def test_rows_say_what_vanished_or_was_renamed(self) -> None:
        make_series()
        for step in range(3):
            flat(f"h/v{step}/gone", {"work": 777})
        for step in range(6):
            flat(f"h/v{step}/{'before' if step < 2 else 'after'}", {"parse": 123_456, "emit": 65_432, "main": 11})
        self.open("batch", "--series", "h", "--pair-scenarios", status=2)
        notes = dict(zip(self.column("Scenario"), self.column("Notes")))
        self.assertEqual(notes["gone"], "missing since v3")
        self.assertRegex(notes["after"], "renamed from .*before in v2")
        self.assertRegex(notes["load"], "old => fresh.* in v3")
        self.one("td a", "load").click()
        self.wait_for("+950,000")
        self.assertEqual([i for i, text in enumerate(self.column("Renamed")) if "old => fresh" in text], [2])

    def test_the_drift_gate_blames_the_commits_that_rose(self) -> None:
        for step, cost in enumerate([1000, 1000, 1300, 1350, 1349]):
            flat(f"h/v{step}/load", {"parse": 1000 * cost})
            flat(f"h/v{step}/save", {"emit": 5000})
        self.open("batch", "--series", "h", "--fail-drift-above", "1%", status=1)
        self.assertEqual(self.one("h1").text, "The drift gate failed for 1 of 2 scenarios")
        self.assertNotIn("failed", self.one("header p").text)
        self.assertEqual(self.texts(".alarm strong"), ["Drift gate failed for load, in instructions"])
        self.assertEqual(self.texts(".alarm a"), ["v2", "v3"])
        self.search("failed")
        self.assertEqual(self.column("Scenario"), ["load"])
        self.one(".alarm a").click()
        self.wait_for("+349,000")
        self.assert_in_sight(self.one(".readout", "v2"))
        self.assertEqual(self.column("Verdict"), ["unchanged", "slower", "slower", "faster"])

    def test_steps_are_found_by_version_and_sorted_by_size(self) -> None:
        for step in range(13):
            flat(f"h/v1.{step}/load", {f"f{i}": 9000 + step * step * (i + 1) for i in range(7)})
            flat(f"h/v1.{step}/save", {"emit": 1_000_000 + 900 * step})
        self.open("batch", "--series", "h", "--fail-above", "600", status=1)
        self.one("th button", "Largest step").click()
        self.assertEqual([text.split()[0] for text in self.column("Largest step")], ["+900", "+644"])
        self.one("td a", "load").click()
        self.wait_for("load")
        for query, commits in [("v1.1", ["v1.1"]), ("failed", ["v1.12"])]:
            self.search(query)
            self.assertEqual(self.column("Commit"), commits)
        self.one(".grid td button").click()
        self.one(".opened summary", "2 more").click()
        self.assertIn("f0", self.one(".opened").text)
        self.one(".list summary", "7 more").click()
        self.assertEqual(self.one(".list .rest[open] .item:last-child a").text, "v1.1")

    def test_stored_reports_are_one_chart_with_their_noise(self) -> None:
        self.open("batch", *sorted(str(path) for path in DATA.glob("*.diff.txt")))
        self.assertEqual((len(self.all(".chart")), len(self.all(".plot .level"))), (1, 0))
        for title in ["Noise", "Main noise"]:
            self.one("th button", title).click()
            sizes = [abs(int(text.split()[-1].replace(",", ""))) for text in self.column(title) if text]
            self.assertEqual(sizes, sorted(sizes, reverse=True))
            self.assertGreater(len(set(sizes)), 1)


class Display(PageTest):
    def assert_fits(self) -> None:
        self.driver.execute_script("document.querySelectorAll('details').forEach((details) => details.open = true);"
                                   "document.querySelector('.shown [aria-expanded]')?.click()")
        self.assertEqual(self.driver.execute_script(LAYOUT_FAULTS), [])

    def test_nothing_is_cut_or_tiny_on_a_phone(self) -> None:
        self.pretend(width=390)
        make_pair()
        make_suite(3)
        make_series()
        flat("c", {"x" * 300: 1, TRAIT * 4: 2**55})
        flat("d", {"x" * 300: 2**56, TRAIT * 4: 1})
        for arguments in [["a", "b", "--event", "Ir,Dr"], ["c", "d"], ["base", "candidate"],
                          [str(DATA / "session-id-server.diff.txt")]]:
            self.open(*arguments)
            self.assert_fits()
        for address in ["", "#scenario/load/Ir?step=1"]:
            self.open("batch", "--series", "h", "--fail-drift-above", "1%", status=2, address=address)
            self.assert_fits()

    def test_names_break_at_their_joints(self) -> None:
        make_pair()
        self.open("a", "b")
        pieces = "return Array.from(arguments[0].childNodes, (node) => node.data || '|').join('')"
        self.assertEqual(self.driver.execute_script(pieces, self.one("dd code", NEW)), "app::|fresh::|Parser::|run")
        self.assertEqual(self.driver.execute_script(pieces, self.one("td code", "Parser")), "Parser::|run")

    def test_dark_mode(self) -> None:
        make_pair()
        self.pretend(is_dark=True)
        self.open("a", "b")
        body = self.driver.find_element(By.TAG_NAME, "body")
        paper, ink = (Color.from_string(body.value_of_css_property(name)).red for name in ["background-color", "color"])
        self.assertTrue(paper < 60 and ink > 200, (paper, ink))

    def test_the_verdict_and_findings_need_no_script(self) -> None:
        make_pair()
        make_suite(30)
        make_series()
        self.pretend(runs_scripts=False)
        for arguments, status, parts in [
            (["a", "b"], 0, ["SLOWER by 7,359,185", "Parser::run", "in memcpy"]),
            (["base", "candidate"], 0, ["31 scenarios", "work +9,359,185", "case 0\nNO REAL CHANGE"]),
            (["batch", "--series", "h"], 2, ["+950,000", "Parser::run +900,000"]),
        ]:
            self.open(*arguments, status=status)
            text = self.driver.find_element(By.TAG_NAME, "body").get_property("innerText").replace("\n\n", "\n")
            for part in parts:
                self.assertIn(part, text)


class Hostile(PageTest):
    def assert_inert(self) -> None:
        self.driver.execute_script("document.querySelectorAll('.shown [aria-expanded]').forEach((b) => b.click())")
        self.assertTrue(self.driver.title.startswith("symsift: "))
        self.assertEqual(self.driver.find_elements(By.CSS_SELECTOR, "img, [onclick], body script:not([type])"), [])
        self.assertEqual(self.driver.find_elements(By.CSS_SELECTOR, '[src], [href]:not([href^="#"])'), [])
        self.assertNotRegex(self.texts("*")[0] + "".join(self.texts("td, button")), "[\x1b\u202e]")

    def test_names_stay_text_in_every_view_of_a_suite(self) -> None:
        scenarios = [name.replace("/", "|") for name in HOSTILE] + ["a?q=b#c%41"]
        # The others come first, so that these views are among those built on demand.
        for i, scenario in enumerate(scenarios + [f"other {i}" for i in range(20)]):
            flat(f"base/{scenario}", {name: 1000 for name in HOSTILE})
            flat(f"candidate/{scenario}", {name: 2000 + i for name in HOSTILE})
        self.open("base", "candidate", "--fail-entry-above", "1", status=1)
        self.assert_inert()
        for place in range(20, 27):
            link = self.all("td a")[place]
            name = link.text
            link.click()
            self.wait_for(name)
            self.assert_inert()
            names = set(self.texts(".opened dd:first-of-type"))
            self.assertLessEqual(set(HOSTILE[:-1]), names)
            self.assertEqual(len(self.all(".frames button")), len(HOSTILE) + 1)
            self.driver.back()
            self.wait_for("27 scenarios")

    def test_names_stay_text_in_a_series(self) -> None:
        for step, commit in enumerate(["1<img src=x>", '2"><img src=x>', "3<!--<script>"]):
            flat(f"h/{commit}/<img src=y>", {name: 1000 * (step + 1) for name in HOSTILE})
        self.open("batch", "--series", "h", address="#top?step=0")
        self.assertEqual(self.one(".step h2").text, '2"><img src=x>')
        self.assert_inert()
        self.open("batch", "--series", "h", "--follow", HOSTILE[1])
        self.assertEqual(self.one("h1").text, f"Following {HOSTILE[1]}")
        self.one("h2 a").click()
        self.wait_for("2 changes")
        self.assert_inert()


if __name__ == "__main__":
    unittest.main()
