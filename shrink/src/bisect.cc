#include "bisect.h"

#include <algorithm>

namespace lawful::shrink {
namespace {

// Whether to look at one more neighbour. A filter costs no evaluation, and a discard does.
bool looks_further(const Reply& reply, std::uint64_t looks) {
  return looks <= (reply.value == Reply::filtered ? 64 : reply.value == Reply::discarded ? 3 : 0);
}

}  // namespace

bool probe_below(std::uint64_t current, FunctionRef<Reply(std::uint64_t)> probe) {
  for (std::uint64_t looks = 1; looks <= current; ++looks) {
    if (const Reply reply = probe(current - looks); !looks_further(reply, looks)) return !!reply;
  }
  return false;
}

std::uint64_t find_least(std::uint64_t current, FunctionRef<Reply(std::uint64_t)> probe) {
  const auto lower = [&](std::uint64_t n) {
    Reply reply = probe(n);
    if (reply) current = n;
    return reply;
  };
  const auto fails = [&](std::uint64_t from) {
    for (std::uint64_t n = from; n < current; ++n) {
      if (const Reply reply = lower(n); !looks_further(reply, n - from + 1)) return !!reply;
    }
    return true;
  };
  if (fails(0) || fails(1)) return current;

  const auto power = [](unsigned exponent) { return std::uint64_t{1} << exponent; };
  unsigned passing = 0;
  unsigned failing = 2;
  for (; failing < 64 && !fails(power(failing)); failing *= 2) passing = failing;
  while (failing - passing > 1) {
    const unsigned middle = (passing + failing) / 2;
    (fails(power(middle)) ? failing : passing) = middle;
  }
  std::uint64_t floor = power(passing);
  unsigned passes = 0;
  for (std::uint64_t step = floor / 2; step > 0; step /= 2) {
    // When probe after probe passes, the answer is often `current` itself, and one probe shows it.
    constexpr unsigned telling = 3;
    constexpr std::uint64_t long_way = 32;
    if (passes == telling && step >= long_way && !probe_below(current, lower)) break;
    const bool passed = !fails(floor + step);
    floor += passed ? step : 0;
    passes = passed ? passes + 1 : 0;
  }
  return current;
}

void remove_runs(FunctionRef<std::size_t()> count, std::size_t keep, bool trims,
                 FunctionRef<Reply(std::size_t, std::size_t)> remove) {
  const auto spare = [&] { return count() - std::min(keep, count()); };
  // A refused length is not worth a look at its neighbours: the runs below cover them.
  const auto leave = [&](std::uint64_t extra, bool tail) -> Reply {
    if (extra >= spare()) return Reply::rejected;
    const bool removed =
        static_cast<bool>(tail ? remove(keep + extra, count()) : remove(0, spare() - extra));
    return removed ? Reply::accepted : Reply::rejected;
  };
  constexpr std::size_t few = 5;
  if (trims && spare() > few) {
    find_least(spare(), [&](std::uint64_t extra) { return leave(extra, true); });
  } else {
    leave(0, true);
  }
  if (trims && spare() > few)
    find_least(spare(), [&](std::uint64_t extra) { return leave(extra, false); });

  std::size_t run = 1;
  for (std::size_t at = 0; at < count() && spare() > 0;) {
    run = std::min({run, spare(), count() - at});
    if (remove(at, at + run)) {
      run *= 2;
    } else if (run > 1) {
      run /= 2;
    } else {
      ++at;
    }
  }
}

}  // namespace lawful::shrink
