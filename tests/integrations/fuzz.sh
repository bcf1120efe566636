#!/usr/bin/env bash
# Runs the libFuzzer targets of a clang build.
set -euo pipefail
build=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$build/tests/reader_fuzzer" -seed=1 -max_total_time=15 -max_len=2000 -malloc_limit_mb=100 2>log || { tail -n 40 log; exit 1; }
echo "The readers survived: $(tail -n 1 log)"

start=$SECONDS
if "$build/examples/packet_fuzzer" -seed=1 -max_len=16 -max_total_time=300 -exact_artifact_path=crash 2>log; then
  echo "The fuzzer missed the packet bug."
  exit 1
fi
echo "The fuzzer found the packet bug in $((SECONDS - start)) s."
("$build/examples/fuzz" --fuzz-input=crash || true) | grep -B 1 'command = "DROP"$'
