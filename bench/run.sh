#!/usr/bin/env bash
# Measures the site in dist/ beside its peers. Run it as ./build.sh bench [SECTION…].
set -euo pipefail
cd "$(dirname "$0")"

readonly out=../.tools/bench

# One folder holds the site, the peers, and Go's "hello world".
rm -rf "$out"
mkdir -p "$out/peers" "$out/hello"
cp -R ../dist "$out/rung"
GOOS=js GOARCH=wasm go build -trimpath -buildvcs=false -ldflags='-s -w' -o "$out/hello/hello.wasm" ./hello
cp hello/index.html "$(go env GOROOT)/lib/wasm/wasm_exec.js" "$out/hello/"
cp node_modules/wasmoon/dist/glue.wasm node_modules/@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm "$out/peers/"

node bundle.mjs "$out"
exec node "$out/main.mjs" "$@"
