#!/usr/bin/env bash
# Builds, serves, tests and measures Rung. Needs Go and Node.js; fetches the rest.
set -euo pipefail
cd "$(dirname "$0")"

readonly lint_version=2.12.2 gotestsum_version=1.13.0
readonly parts=.tools/parts skipped=.tools/skipped.txt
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

# install_go_tool NAME PACKAGE VERSION
install_go_tool() {
  if [[ "$("$1" --version 2>/dev/null)" != *"$3"* ]]; then
    GOBIN="$PWD/.tools" go install "$2@v$3"
    hash -r
  fi
}

# install_with_apt PACKAGE fails, and asks for no password, where it would need one.
install_with_apt() {
  command -v apt-get >/dev/null && { ((EUID == 0)) || sudo -n true 2>/dev/null; } && .ci/install "$1"
}

has_chromium() { node site/tests/support/browsers.js; }

# Debian's package brings its libraries along; Ubuntu's is only a stub for a snap. Playwright's build needs no root.
install_chromium() {
  has_chromium && return
  [[ -z "${CHROMIUM:-}" ]] || fail "CHROMIUM names $CHROMIUM, which does not exist."
  { grep -qsx 'ID=debian' /etc/os-release && install_with_apt chromium-headless-shell; } || playwright install --no-shell chromium || true
  has_chromium || fail "Chromium could not be installed. Install it (Debian: sudo apt install chromium), or name it in CHROMIUM."
}

bundle() { esbuild --bundle --minify --target=es2022 --log-level=warning "$@"; }

# Inlining makes the module an eighth larger, so it is kept for the packages in which a run spends its time.
build_module() {
  local flags=(-gcflags=all=-l) package
  for package in runtime 'internal/runtime/...' math/big math/bits ./interp/internal/{eval/machine,eval/machine/code,base/stack}; do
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
  bundle "$runtime" site/src/start.ts --outdir="$parts/app" --metafile=.tools/page-inputs.json
  bundle "$runtime" site/src/worker.ts site/src/service-worker.ts --outdir="$parts" --metafile=.tools/worker-inputs.json
  cat site/styles/*.css site/styles/views/*.css | esbuild --minify --loader=css >"$parts/app/style.css"
  cp -R index.html site/public site/lessons "$parts/"
  go build -o .tools/sitetool ./internal/sitetool
  sitetool licenses "$parts/public/licenses.txt" ./wasm .tools/{page,worker}-inputs.json
  sitetool pack "$parts" dist
}

lint_scripts() {
  if command -v shellcheck >/dev/null || install_with_apt shellcheck; then
    find . -name node_modules -prune -o -type f \( -name '*.sh' -o -path './.ci/*' \) -exec shellcheck {} +
  else
    echo "shellcheck: the lint of the shell scripts" >>"$skipped"
  fi
}

# golangci-lint's copy of this check sees only the package that declares the type. A rung's
# evaluator has the forms of its slide alone, and package rungs keeps the others from it.
lint_forms() {
  local packages
  packages=$(go list ./interp/... | grep -Ev '/eval/(ladder|stage)$')
  xargs go tool go-check-sumtype -default-signifies-exhaustive=false -include-shared-interfaces <<<"$packages"
}

lint() {
  lint_scripts
  lint_forms
  install_go_tool golangci-lint github.com/golangci/golangci-lint/v2/cmd/golangci-lint "$lint_version"
  golangci-lint run ./...
  GOOS=js GOARCH=wasm golangci-lint run ./wasm/...
  (cd site && biome ci . && tsc && tsc -p tsconfig.workers.json)
  (cd wasm/edge && biome ci --config-path ../../site ./*.mjs)
  install_packages bench
  (cd bench && biome ci --config-path ../site . && tsc)
}

# run_tests [--no-skips]
run_tests() {
  build
  install_chromium
  wasm/edge/build.sh
  : >"$skipped"
  lint
  install_go_tool gotestsum gotest.tools/gotestsum "$gotestsum_version"
  gotestsum --format-hide-empty-pkg --junitfile .tools/go-tests.xml ./...
  (cd site && playwright test)
  sitetool skips .tools/{go,browser}-tests.xml >>"$skipped"
  if [[ -s "$skipped" ]]; then
    printf '\nThese checks were SKIPPED. On Debian or Ubuntu, .ci/run installs what they need.\n%s\n' "$(<"$skipped")"
    [[ "$1" != --no-skips ]] || fail "No check may be skipped here."
  fi
}

usage() {
  echo "usage: ./build.sh [serve | test [--no-skips] | bench]" >&2
  exit 2
}

case "${1:-build}" in
build) build ;;
serve)
  build
  exec sitetool serve dist "${PORT:-8080}"
  ;;
test)
  [[ "${2:---no-skips}" == --no-skips ]] || usage
  run_tests "${2:-}"
  ;;
bench)
  build
  install_packages bench
  exec bench/run.sh "${@:2}"
  ;;
*) usage ;;
esac
