#!/usr/bin/env bash
# Installs the programs that pip cannot, if they are missing.
# Usage: install-tools.sh test|browser|lint|test-all|verilator|bench
set -euo pipefail
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }

debian=() homebrew=()
want() { debian+=("$1") homebrew+=("$2"); }

# Installs a package from conda-forge into .tools. It fails if there is no program to do so.
from_conda_forge() {
    for conda in micromamba mamba conda; do
        has $conda || continue
        echo "Installing $1 from conda-forge into .tools, with $conda."
        [ -d .tools/conda-meta ] && action=install || action=create
        $conda $action --yes --prefix "$PWD/.tools" --channel conda-forge "$1"
        return
    done
    return 1
}
PATH=$PWD/.tools/bin:$PATH

case "$1" in
test)
    has iverilog || want iverilog icarus-verilog
    has ghdl || want ghdl ghdl
    has ngspice || want ngspice ngspice
    ;;
browser)
    if has chromium || has chromium-browser || has google-chrome; then exit; fi
    # Elsewhere Chromium is a snap or a cask, so Playwright fetches a build of its own, once.
    grep -qs '^ID=debian' /etc/os-release || exec .venv/bin/playwright install --with-deps --only-shell chromium
    want chromium chromium
    ;;
lint)
    has npm || want npm node  # for ESLint
    ;;
test-all)
    has dfu-suffix || want dfu-util dfu-util  # OrangeCrab's bitstream needs it
    has firefox-esr || has firefox || want firefox-esr firefox
    has geckodriver || from_conda_forge geckodriver || homebrew+=(geckodriver)
    [ -f /usr/share/logisim/logisim.jar ] || debian+=(logisim)
    [ -d /usr/share/kicad/footprints ] || debian+=(kicad-symbols kicad-footprints)
    ;;
bench)
    has cc || want build-essential gcc
    has iverilog || want iverilog icarus-verilog
    has ghdl || want ghdl ghdl
    echo '#include <m4ri/m4ri.h>' | cc -E - >/dev/null 2>&1 || want libm4ri-dev m4ri
    ;;
verilator)
    # cocotb needs 5.036, which is newer than Debian's and Ubuntu's.
    if has verilator && verilator --version | awk '{ exit $2 < 5.036 }'; then exit; fi
    if from_conda_forge verilator; then exit; fi
    if ! has brew; then
        echo "Verilator 5.036 or later is needed: install it, or micromamba, and try again." >&2
        exit 1
    fi
    want verilator verilator
    ;;
esac

if [ ${#debian[@]} -eq 0 ]; then
    exit
elif has apt-get && [ "$1" != verilator ]; then
    echo "Installing with apt: ${debian[*]}"
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes)
    [ "$(id -u)" -eq 0 ] || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "${debian[@]}"
elif has brew; then
    echo "Installing with Homebrew: ${homebrew[*]}"
    brew install "${homebrew[@]}"
else
    echo "Found neither apt nor Homebrew. Install these, and try again: ${debian[*]}" >&2
    exit 1
fi
