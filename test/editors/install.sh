#!/usr/bin/env bash
# Installs what `npm run test:editors` needs, on Debian with micromamba. What is already there is kept.
set -euo pipefail
cd "$(dirname "$0")/../.."

directory=${KNOCKON_EDITORS_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/knockon-editors}

# Each program has an environment of its own, since code-server's brings a Node that must stay off PATH.
from_conda_forge() {
  local prefix=$directory/$1
  shift
  [ "$(cat "$prefix/.installed" 2>/dev/null)" != "$*" ] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "install.sh needs micromamba to install $*" >&2
    exit 1
  fi
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/.installed"
}

from_conda_forge nvim nvim=0.12.2
from_conda_forge emacs emacs=30.2
from_conda_forge code-server code-server=4.114.0
from_conda_forge gopls gopls=0.20.0 go-nocgo=1.26.3

if ! command -v chromium >/dev/null; then
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    chromium fonts-dejavu-core
fi

# No install script is needed: those of vsce's dependencies build what signs and publishes.
npm ci --prefix clients/vscode --ignore-scripts
npm run --prefix clients/vscode typecheck
