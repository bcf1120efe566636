#!/usr/bin/env bash
# Takes MinGW's command to link, and does it with LLD, which Debian's MinGW cannot call. GNU's linker
# works too, but takes ten minutes over the tests with the most templates.
arguments=()
for argument in "${@:2}"; do [[ $argument == *-state* ]] || arguments+=("$argument"); done
exec clang++-22 --target=x86_64-w64-mingw32 -fuse-ld=lld -pthread -Wno-unused-command-line-argument \
  -L"$(dirname "$("$1" -print-libgcc-file-name)")" "${arguments[@]}"
