# Shared by the steps of action.yml.
set -euo pipefail

# annotate error|warning|notice MESSAGE
annotate() {
    local message=${2//%/%25}
    message=${message//$'\r'/%0D}
    echo "::$1 title=symsift::${message//$'\n'/%0A}"
}

fail() {
    annotate error "$1"
    exit 2
}

# is_on INPUT VALUE
is_on() {
    [[ $2 == true || $2 == false ]] || fail "the input '$1' takes true or false, not '$2'"
    [[ $2 == true ]]
}

set_output() {
    echo "$1=$2" >>"$GITHUB_OUTPUT"
}
