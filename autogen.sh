#!/bin/sh
# Makes ./configure in a checkout.
set -eu
cd "$(dirname "$0")"
if ! command -v autoreconf >/dev/null || ! command -v automake >/dev/null; then
    echo "autogen.sh: install the Debian packages autoconf, automake and pkg-config" >&2
    exit 1
fi
exec autoreconf --install
