#!/usr/bin/env bash
# The site's crate builds without Node, gains the site once Node is installed, and fails on a fault in the sources.
set -euo pipefail
cd "$(dirname "$0")/../.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin" "$scratch/copy"
git ls-files --cached --others --exclude-standard |
  tar --create --ignore-failed-read --files-from - | tar --extract --directory "$scratch/copy"
cd "$scratch/copy"

install_program() { ln -s "$(command -v "$1")" "$scratch/bin/"; }
build() { PATH=$scratch/bin cargo check -p boardwire-web --target-dir target >"$scratch/log" 2>&1; }
has_site() { grep --quiet /assets/ target/debug/build/boardwire-web-*/out/files.rs; }
says() { grep --quiet "$1" "$scratch/log"; }
fail() { cat "$scratch/log" && echo "FAILED: $1" && exit 1; }

for program in cargo rustc cc ld sh; do install_program $program; done
{ build && says 'Node.js was not found' && ! has_site; } || fail 'without Node, the build warns and succeeds'

printf '#!/bin/sh\necho v18.20.4\n' >"$scratch/bin/node" && chmod +x "$scratch/bin/node"
{ build && says 'Node.js is too old' && ! has_site; } || fail 'with an old Node, the build warns and succeeds'

rm "$scratch/bin/node" && install_program node && install_program npm
{ npm_config_offline=true npm_config_cache=$scratch/empty build && says 'npm could not install' && ! has_site; } ||
  fail 'with no way to get the packages, the build warns and succeeds'
{ build && ! says warning && has_site; } || fail 'installing Node and building again gives the site'
{ build && ! says Compiling; } || fail 'with nothing changed, nothing is rebuilt'

# Git on Windows may check a link out as a plain file.
rm web/crate/sdk && echo ../../sdk/js/src >web/crate/sdk && touch web/index.html
{ build && says Compiling && has_site; } || fail 'without symbolic links, the build still finds the JavaScript package'

echo 'not TypeScript' >>web/src/main.ts
{ ! build && says 'Vite could not build the site'; } || fail 'a fault in the sources fails the build'

echo 'The site builds with Node and is left out without it.'
