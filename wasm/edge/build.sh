#!/usr/bin/env bash
# Builds the edge worker into wasm/edge/build/, and installs Miniflare, which serve.mjs runs it under.
set -euo pipefail
cd "$(dirname "$0")"

if ! cmp -s package-lock.json node_modules/.installed-lock; then
  npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
  cp package-lock.json node_modules/.installed-lock
fi

go run github.com/syumai/workers/cmd/workers-assets-gen -mode=go -o build
GOOS=js GOARCH=wasm go build -trimpath -buildvcs=false -ldflags='-s -w' -o build/app.wasm .
go run ../../internal/sitetool edge build/app.wasm
cp entry.mjs instance.mjs build/
