# The HTML report in Chromium. The tests themselves are in tests/browser/pages.py.
load helpers

browse() {
    need chromium
    need chromedriver
    /usr/bin/python3 -c 'import selenium' || skip "python3-selenium is not installed"
    /usr/bin/python3 -B "$ROOT/tests/browser/pages.py" --failfast "$1"
}

@test "a comparison's page leads from the verdict to each cause" {
    browse Comparison
}

@test "tables sort and search" {
    browse Tables
}

@test "scenarios and steps have addresses, and a way back" {
    browse Navigation
}

@test "pages suit a phone, dark mode and a browser without scripts" {
    browse Display
}

@test "hostile names stay text" {
    browse Hostile
}
