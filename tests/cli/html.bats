# The HTML report in a browser. The tests themselves are in tests/browser/pages.py, and run as one
# because a browser takes long to start. SYMSIFT_BROWSER=firefox needs firefox-esr and geckodriver.
load helpers

@test "a reader can use every page" {
    if [ "${SYMSIFT_BROWSER:-}" != firefox ]; then
        need chromium
        need chromedriver
    fi
    /usr/bin/python3 -c 'import selenium' || skip "python3-selenium is not installed"
    /usr/bin/python3 -B "$ROOT/tests/browser/pages.py" --failfast
}
