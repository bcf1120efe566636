#!/usr/bin/env bash
# Installs a finished build, and builds the project in this folder against it in each supported way.
set -euo pipefail
build=$(realpath "$1")
here=$(cd "$(dirname "$0")" && pwd)
root=$(realpath "$here/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset CXXFLAGS

quietly() { "$@" >log 2>&1 || { cat log; exit 1; }; }
shows() { grep -qF -- "$1" log || { cat log; echo "Expected: $1"; exit 1; }; }

# consume NAME TESTS [CMAKE ARGUMENTS]
consume() {
  echo "-- $1"
  quietly cmake -S "$here" -B "$1" -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:3}"
  quietly cmake --build "$1"
  quietly ctest --test-dir "$1" --output-on-failure
  shows " out of $2"
}

quietly cmake --install "$build" --prefix "$work/first"
mv first "$work/moved prefix"
consume moved 18 -DCMAKE_PREFIX_PATH="$work/moved prefix" -DCMAKE_CXX_STANDARD=23 -DWITH_CATCH2=ON
shows 'odd; name [with "brackets" ${x} $<y>'
shows 'a jump is many steps (Skipped)'

consume contracts_alone 1 -DCMAKE_PREFIX_PATH="$work/moved prefix" -DCOMPONENTS=contracts \
  -DCMAKE_DISABLE_FIND_PACKAGE_absl=ON -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON

quietly cpack --config "$build/CPackConfig.cmake" -B package
dpkg-deb --extract package/*.deb unpacked
consume deb_with_no_gtest 14 -DCMAKE_PREFIX_PATH="$work/unpacked/usr" -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON

echo "-- pkg-config"
PKG_CONFIG_PATH=$(dirname "$(find "$work/unpacked" -name lawful.pc)")
export PKG_CONFIG_PATH
flags=$(pkg-config --cflags --libs lawful-gtest gtest_main)
# shellcheck disable=SC2086
quietly g++ -std=c++20 "$here/with_gtest.cc" $flags -o by_pkg_config
quietly ./by_pkg_config

echo "-- guidance by plain flags"
flags=$(sed -n '/^-fsanitize-coverage/,/^-fno-optimize/p' "$root/docs/guidance.md")
# shellcheck disable=SC2046,SC2086
quietly g++ -std=c++20 -O2 $flags "$here/with_guidance.cc" "$here/under_test.cc" $(pkg-config --cflags --libs lawful lawful-coverage) -o guided
quietly ./guided

echo "-- threads by plain flags, with clang"
flags=$(sed -n '/^-fsanitize=thread/p' "$root/docs/threads.md")
# shellcheck disable=SC2086
quietly clang++-22 -std=c++20 -O2 $flags -c "$here/racy.cc"
# shellcheck disable=SC2046
quietly clang++-22 -std=c++20 "$here/with_threads.cc" racy.o $(pkg-config --cflags --libs lawful-threads) -o scheduled
quietly ./scheduled

echo "-- Catch2 3"
quietly micromamba create -y -p "$work/catch2" -c conda-forge 'catch2>=3'
flags=$(pkg-config --cflags --libs lawful-catch2)
# shellcheck disable=SC2086
quietly g++ -std=c++20 -Wall -Wextra -Werror -isystem catch2/include "$root/tests/integrations/subjects/catch2_subject.cc" \
  $flags -Lcatch2/lib -Wl,-rpath,"$work/catch2/lib" -lCatch2Main -lCatch2 -o with_catch2_3
CATCH2_SUBJECT=$work/with_catch2_3 quietly "$build/tests/integrations_test" --gtest_filter='Catch2.*'

git init -q -b main repository
(cd "$root" && cp -r CMakeLists.txt cmake shrink generators engine laws integrations "$work/repository")
git -C repository add .
git -C repository -c user.name=consumer -c user.email=consumer@example.invalid commit -qm Lawful
consume fetched_and_shared 16 -DLAWFUL_URL="file://$work/repository" -DBUILD_SHARED_LIBS=ON -DLAWFUL_OPTIMIZE=OFF \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=30
if grep '"command".*with_runner.cc' fetched_and_shared/compile_commands.json | grep -E 'fp-contract|XXH|-O2'; then
  echo "Lawful's flags have reached its user."
  exit 1
fi

echo "-- no downloads"
if cmake -S "$root" -B forbidden -G Ninja -DLAWFUL_FETCH=OFF -DCMAKE_DISABLE_FIND_PACKAGE_absl=ON >log 2>&1; then exit 1; fi
shows 'Lawful needs absl'
