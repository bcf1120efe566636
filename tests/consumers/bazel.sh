#!/usr/bin/env bash
# Builds Lawful as a module of another Bazel project, and runs tests with it. It needs no registry:
# small modules stand for Debian's libraries, and for Bazel's own rules.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(realpath "$here/../..")
work=$root/build-cross/bazel-user
export PATH=$root/build-cross/bazel/bin:$PATH JAVA_HOME=$root/build-cross/bazel/lib/jvm
mkdir -p "$work/modules" "$work/user"
cd "$work/modules"

echo "common --repository_disable_download --lockfile_mode=off --noenable_workspace --cxxopt=-std=c++20" >../user/.bazelrc

module() {
  mkdir -p "$1"
  echo "module(name = '$1')" >"$1/MODULE.bazel"
  echo "common --override_module=$1=$PWD/$1" >>../user/.bazelrc
  : >"$1/BUILD"
}

# library FOLDER NAME [LINKER FLAGS]
library() {
  mkdir -p "$1"
  echo "cc_library(name = '$2', linkopts = '${3:-}'.split(' ') if '${3:-}' else [], visibility = ['//visibility:public'])" >>"$1/BUILD"
}

rm -rf ./*
for name in abseil-cpp apple_support buildozer googletest nlohmann_json protobuf rules_cc rules_java rules_license \
  rules_proto rules_python xxhash zlib; do module $name; done
library abseil-cpp/absl/strings strings "$(pkg-config --libs absl_strings | xargs)"
library abseil-cpp/absl/strings str_format "$(pkg-config --libs absl_str_format | xargs)"
library abseil-cpp/absl/time time "$(pkg-config --libs absl_time | xargs)"
library googletest gtest '-lgmock -lgtest'
library googletest gtest_main '-lgtest_main -lgtest'
library nlohmann_json json
library xxhash xxhash
mkdir -p rules_cc/cc/compiler
: >rules_cc/cc/BUILD
printf 'def cc_%s(**kwargs): native.cc_%s(**kwargs)\n' library library test test toolchain toolchain toolchain_suite toolchain_suite >rules_cc/cc/defs.bzl
echo "config_setting(name = 'msvc-cl', flag_values = {'@bazel_tools//tools/cpp:compiler': 'msvc-cl'}, visibility = ['//visibility:public'])" >rules_cc/cc/compiler/BUILD
# Bazel comes with this one, though not as a module.
bazel help >/dev/null
cp -r "$root"/build-cross/bazel/share/bazel/install/*/platforms .
chmod -R u+w platforms
cp platforms/BUILD kept
module platforms
mv kept platforms/BUILD
echo 'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")' >>platforms/MODULE.bazel

cd ../user
cp "$root"/tests/integrations/subjects/{gtest,runner}_subject.cc .
cat >MODULE.bazel <<END
bazel_dep(name = "googletest")
bazel_dep(name = "lawful")
local_path_override(module_name = "lawful", path = "$root")
END
cat >BUILD <<'END'
cc_test(name = "gtest", srcs = ["gtest_subject.cc"], deps = ["@lawful//:gtest", "@lawful//:runner", "@googletest//:gtest_main"])
cc_test(name = "runner", srcs = ["runner_subject.cc"], deps = ["@lawful//:runner"], shard_count = 2)
END
trap 'bazel shutdown' EXIT

passes() { "$@" >log 2>&1 || { cat log; exit 1; }; }
fails() { if "$@" >log 2>&1; then cat log; echo "Expected a failure"; exit 1; fi; }
shows() { grep -qrF -- "$1" "${2:-log}" || { cat log; echo "Expected: $1"; exit 1; }; }

echo "-- Lawful's own test"
passes bazel test @lawful//:all

echo "-- a filter, shards and results"
passes bazel test //:runner --test_filter=down
fails bazel test //:runner --test_filter=halving
shows 'FAILED in 1 out of 2'
shows '<testcase name="up/halving.shrinks"' bazel-testlogs/runner/

echo "-- a crash is shrunk, saved and replayed"
fails bazel test //:gtest --test_filter=Dies.Segfault --test_output=all --nozip_undeclared_test_outputs
shows 'xs = {0, 10}'
shows 'token: ' bazel-testlogs/gtest/test.outputs/
fails sh -c "$(sed -n 's/^Replay this case: *//p' log)"
shows 'replaying xs = {0, 10}'
