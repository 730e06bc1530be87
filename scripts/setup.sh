# Sourced by the other scripts: installs what a Debian or Ubuntu machine lacks, and says so.

BUILD_PACKAGES=(build-essential pkg-config ca-certificates libwebkit2gtk-4.1-dev librsvg2-dev)
TEST_PACKAGES=(webkit2gtk-driver xvfb xauth xdotool dbus-x11 fonts-dejavu-core
  lua5.4 mono-mcs libmono-system-web-extensions4.0-cil python3-venv git strace
  chromium chromium-driver poppler-utils)
# With the whole workspace's features, so that the benchmarks share this build.
RELEASE_BUILD=(--release --workspace --bin prumo --bin prumo-desktop)
RUST_NEEDED=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
NODE_NEEDED=20.19

say() { printf 'prumo: %s\n' "$*" >&2; }

# is_at_least HAVE NEED
is_at_least() { [ -n "$1" ] && [ "$(printf '%s\n%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }

need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    say "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of: $*"
    return
  fi
  local missing=() package as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "Installing system packages: ${missing[*]}"
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

need_rust() {
  PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
  is_at_least "$(rustc --version 2>/dev/null | cut -d ' ' -f 2)" "$RUST_NEEDED" && return
  if command -v rustup >/dev/null; then
    say "Installing the stable Rust toolchain with rustup"
    rustup toolchain install stable
    export RUSTUP_TOOLCHAIN=stable
  else
    say "Installing Rust with rustup, in your home folder"
    need_packages curl
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path
  fi
}

# Debian 12's own Node is too old to build the UI, so a newer one goes under target/.
need_node() {
  PATH="$PWD/target/node/node_modules/.bin:$PATH"
  command -v npm >/dev/null || need_packages nodejs npm
  if ! is_at_least "$(node --version | tr -d v)" "$NODE_NEEDED"; then
    say "Installing Node 22 in target/node"
    npm install --prefix target/node --no-save --no-audit --no-fund node@22
    hash -r
  fi
  if [ ! -f node_modules/.package-lock.json ] || [ package-lock.json -nt node_modules/.package-lock.json ]; then
    say "Installing npm packages"
    npm ci --no-audit --no-fund
  fi
}

# The Python libraries with which tests read exports. They go under target/.
need_readers() {
  cmp -s tests/readers/requirements.txt target/readers/requirements.txt && return
  say "Installing the readers of exports in target/readers"
  python3 -m venv --clear target/readers
  target/readers/bin/pip install --quiet -r tests/readers/requirements.txt
  cp tests/readers/requirements.txt target/readers/
}

need_build_tools() {
  need_packages "${BUILD_PACKAGES[@]}" "$@"
  need_rust
  need_node
}
