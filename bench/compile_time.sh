#!/usr/bin/env bash
# CPU seconds to compile a GoogleTest file of laws at -O0, beside plain tests and RapidCheck.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
read -ra includes <<<"$(find shrink generators engine laws integrations -name include -printf '-I%p ')"

types=('std::vector<int>' int double bool std::string std::int64_t unsigned float 'std::vector<std::string>'
  'std::map<int, int>' 'std::pair<int, std::string>' 'std::tuple<int, bool, double>' 'std::set<int>'
  'std::vector<double>' 'std::vector<std::vector<int>>' 'std::map<std::string, int>' 'std::deque<int>'
  'std::vector<std::pair<int, bool>>' 'std::list<char>' 'std::set<std::string>')

# measure COUNT HEADER PATTERN
measure() {
  {
    printf '#include <%s>\n' gtest/gtest.h "$2" deque list map set
    for ((i = 0; i < $1; i++)); do printf "using T$i = %s;\n${3//@/$i}\n" "${types[i]}"; done
  } >"$work/test.cc"
  for _ in 1 2 3; do
    TIMEFORMAT='%U %S'
    { time "${CXX:-g++}" -std=c++20 -O0 "${includes[@]}" -c "$work/test.cc" -o "$work/test.o"; } 2>&1
  done | awk '{ t = $1 + $2; if (NR == 1 || t < best) best = t } END { printf "%.2f", best }'
}

printf '%-8s %11s %7s %11s %22s\n' '' 'plain tests' Lawful RapidCheck "share of RapidCheck's"
for count in 1 20; do
  plain=$(measure $count vector 'TEST(S, T@) { const T@ x{}; const T@ y = x; EXPECT_TRUE(x == y); }')
  ours=$(measure $count lawful/gtest.h 'LAW(S, T@, const T@& x) { const T@ y = x; EXPECT_TRUE(x == y); }')
  theirs=$(measure $count rapidcheck/gtest.h 'RC_GTEST_PROP(S, T@, (const T@& x)) { const T@ y = x; RC_ASSERT(x == y); }')
  printf '%2d laws  %11s %7s %11s %22s\n' $count "$plain" "$ours" "$theirs" "$(awk "BEGIN { printf \"%.2f\", $ours / $theirs }")"
done
