#!/usr/bin/env bash
# Installs another toolchain, builds Lawful with it, and runs as much as can be run on Debian.
# `./dev cross NAME` calls this. All that it downloads and builds is in build-cross/.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$root/build-cross
name=${1:-}
mkdir -p "$work"

# from_conda FOLDER PACKAGES...
from_conda() {
  [[ -d $work/$1/conda-meta ]] || micromamba create -q -y -p "$work/$1" -c conda-forge "${@:2}"
}

# Abseil and GoogleTest must be built by the same toolchain, so CMake gets Debian's sources in place
# of its downloads.
use_sources() {
  ./dev need dpkg-dev debian-archive-keyring
  local sources=$work/sources
  if ! compgen -G "$sources/googletest-*/CMakeLists.txt" >/dev/null; then
    mkdir -p "$sources/lists/partial"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian trixie main" >"$sources/list"
    local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$sources/list" -o Dir::Etc::sourceparts=- -o APT::Sandbox::User="$(id -un)"
      -o "Dir::State::lists=$sources/lists" -o "Dir::Cache=$sources/lists")
    (cd "$sources" && "${apt[@]}" update && "${apt[@]}" source abseil googletest >/dev/null)
  fi
  options+=(-DCMAKE_DISABLE_FIND_PACKAGE_absl=ON -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON -DLAWFUL_INSTALL=OFF
    -DFETCHCONTENT_SOURCE_DIR_LAWFUL_ABSL="$(echo "$sources"/abseil-*/)"
    -DFETCHCONTENT_SOURCE_DIR_LAWFUL_GOOGLETEST="$(echo "$sources"/googletest-*/)")
}

# Debian's libraries that are only headers serve any toolchain, if its C library is kept from them.
use_headers() {
  ./dev need cmake ninja-build libxxhash-dev nlohmann-json3-dev libfmt-dev libboost-dev robin-map-dev catch2 doctest-dev libxml2-utils
  mkdir -p "$work/include"
  ln -sf /usr/include/{xxhash.h,nlohmann,fmt,boost,tsl,catch2,doctest} "$work/include"
  options+=(-DLAWFUL_TEST_NATIVE_LIBRARIES=OFF)
  for what in xxhash_INCLUDE_DIR json_INCLUDE_DIR LIBRARY_HEADERS; do options+=("-DLAWFUL_$what=$work/include"); done
}

# build FOLDER [CMAKE ARGUMENTS]
build() {
  cmake -S . -B "$work/$1" -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_CXX_STANDARD=20 --log-level=WARNING "${options[@]}" "${@:2}" >/dev/null
  cmake --build "$work/$1" --parallel "$(nproc)" --target "${targets[@]}" -- -k 0
}

run_tests() { ctest --test-dir "$work/$1" --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}"; }

options=()
targets=(all)
case $name in
  windows)
    ./dev need g++-mingw-w64-x86-64-posix clang-22 lld-22 llvm-22 wine wine64
    use_sources
    use_headers
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    # Wine's own services must not hold a test's output open.
    mkdir -p "$WINEPREFIX"
    trap 'wineserver -k || true' EXIT
    wineserver -p </dev/null &>/dev/null || true
    wineboot </dev/null &>/dev/null
    build windows --toolchain "$root/cross/windows.cmake"
    run_tests windows "${@:2}"
    ;;
  libc++)
    ./dev need clang-22 libclang-rt-22-dev libc++-22-dev libc++abi-22-dev
    use_sources
    use_headers
    build libc++ -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_CXX_FLAGS=-stdlib=libc++
    run_tests libc++ "${@:2}"
    ;;
  gcc11)
    ./dev need g++-11 libabsl-dev
    use_headers
    from_conda old 'cmake=3.22' 'gtest=1.11' 'gmock=1.11'
    PATH=$work/old/bin:$PATH
    build gcc11 -DCMAKE_CXX_COMPILER=g++-11 -DGTest_ROOT="$work/old" -DCMAKE_BUILD_RPATH=/usr/lib/x86_64-linux-gnu
    run_tests gcc11 "${@:2}"
    ;;
  arm)
    ./dev need g++-aarch64-linux-gnu qemu-user
    use_sources
    use_headers
    build arm --toolchain "$root/cross/arm.cmake"
    # qemu has no seccomp, which the search for leaked mocks needs.
    GMOCK_CATCH_LEAKED_MOCKS=0 run_tests arm "${@:2}"
    ;;
  macos)
    use_sources
    use_headers
    from_conda zig zig
    for tool in ar ranlib; do
      printf '#!/bin/sh\nexec "%s" %s "$@"\n' "$work/zig/bin/zig" $tool >"$work/zig/bin/zig-$tool"
      chmod +x "$work/zig/bin/zig-$tool"
    done
    export PATH=$work/zig/bin:$PATH ZIG_GLOBAL_CACHE_DIR=$work/zig/cache
    targets=(examples/all lawful_catch2 lawful_fuzz)
    build macos --toolchain "$root/cross/macos.cmake" -DLAWFUL_OPTIMIZE=OFF
    ;;
  latest)
    use_headers
    from_conda new gxx_linux-64 'gtest>=1.18' libabseil
    options+=(-DCMAKE_CXX_COMPILER="$work/new/bin/x86_64-conda-linux-gnu-g++" -DCMAKE_PREFIX_PATH="$work/new")
    build latest-26 -DCMAKE_CXX_STANDARD=26
    run_tests latest-26 "${@:2}"
    build latest-20 -DCMAKE_CXX_FLAGS=-fsanitize=address -DLAWFUL_OPTIMIZE=OFF
    run_tests latest-20 -E 'StopARunawayGenerator|AgreeWithBruteForce' "${@:2}"  # Too slow there.
    ;;
  bazel)
    ./dev need g++ pkg-config libabsl-dev libgmock-dev libxxhash-dev nlohmann-json3-dev
    from_conda bazel 'bazel=7'
    tests/consumers/bazel.sh
    ;;
  *)
    echo "There is no toolchain '$name'. There are: windows, libc++, gcc11, arm, macos, latest, bazel" >&2
    exit 2
    ;;
esac
