#!/usr/bin/env bash
# Builds, serves, tests and measures Rung. Needs Go and Node.js; fetches the rest.
set -euo pipefail
cd "$(dirname "$0")"

readonly lint_version=2.12.2
readonly parts=.tools/parts
PATH="$PWD/.tools:$PWD/site/node_modules/.bin:$PATH"

fail() {
  echo "build.sh: $1" >&2
  exit 1
}

# install_packages FOLDER installs what the folder's lock file lists, unless that is done.
install_packages() {
  command -v go >/dev/null || fail "Go is not on PATH. Install it from https://go.dev/dl/."
  command -v npm >/dev/null || fail "npm is not on PATH. Install Node.js 20 or later."
  local installed=$1/node_modules/.installed-lock
  if ! cmp -s "$1/package-lock.json" "$installed"; then
    (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund >&2)
    cp "$1/package-lock.json" "$installed"
  fi
}

install_linter() {
  if [[ "$(golangci-lint version --short 2>/dev/null)" != "$lint_version" ]]; then
    GOBIN="$PWD/.tools" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$lint_version"
    hash -r
  fi
}

bundle() { esbuild --bundle --minify --target=es2022 --log-level=warning "$@"; }

# Inlining makes the module an eighth larger, so it is kept for the packages in which a run spends its time.
build_module() {
  local flags=(-gcflags=all=-l) package
  for package in runtime 'internal/runtime/...' math/big math/bits ./interp/internal/{eval/machine,base/stack}; do
    flags+=("-gcflags=$package=")
  done
  GOOS=js GOARCH=wasm go build -trimpath -buildvcs=false -ldflags='-s -w' "${flags[@]}" -o "$1" ./wasm
}

build() {
  install_packages site
  rm -rf "$parts"
  mkdir -p "$parts/app"
  build_module "$parts/app/rung.wasm"
  local runtime
  runtime="--alias:go-runtime=$(go env GOROOT)/lib/wasm/wasm_exec.js"
  bundle "$runtime" site/src/start.ts --outdir="$parts/app"
  bundle "$runtime" site/src/worker.ts site/src/service-worker.ts --outdir="$parts"
  cat site/styles/*.css site/styles/views/*.css | esbuild --minify --loader=css >"$parts/app/style.css"
  if [[ -d site/lessons ]]; then cp -R site/lessons "$parts/app/"; fi
  cp -R index.html site/public "$parts/"
  go build -o .tools/sitetool ./internal/sitetool
  sitetool pack "$parts" dist
}

lint() {
  install_linter
  golangci-lint run ./...
  GOOS=js GOARCH=wasm golangci-lint run ./wasm/...
  (cd site && biome ci . && tsc && tsc -p tsconfig.workers.json)
  install_packages bench
  (cd bench && biome ci --config-path ../site . && tsc)
}

run_tests() {
  build
  node site/tests/support/browsers.js ||
    fail "The browser tests need Chromium. Install it (Debian: apt install chromium), or name it in CHROMIUM."
  if [[ -f wasm/edge/build.sh ]]; then bash wasm/edge/build.sh; fi
  lint
  go test ./...
  (cd site && playwright test)
}

case "${1:-build}" in
build) build ;;
serve)
  build
  exec sitetool serve dist "${PORT:-8080}"
  ;;
test) run_tests ;;
bench)
  build
  install_packages bench
  exec bench/run.sh "${@:2}"
  ;;
*)
  echo "usage: ./build.sh [serve | test | bench]" >&2
  exit 2
  ;;
esac
