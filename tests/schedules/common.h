// What the tests in this folder share. Their program is built with lawful_instrument(THREADS).
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "schedules/program.h"
#include "support/support.h"

using namespace std::chrono_literals;
using lawful::check;
using lawful::law;
using lawful::report;
using programs::run_threads;

inline constexpr Options usual{.cases = 1000, .seed = 1};
inline constexpr Options brief{.cases = 100, .seed = 1};

inline bool adds_up(int first, int second) {
  std::atomic<int> total = 0;
  const auto add = [&](int times) {
    for (int time = 0; time < times; ++time) total = total + 1;
  };
  run_threads([&] { add(first); }, [&] { add(second); });
  return total == first + second;
}
