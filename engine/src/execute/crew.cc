#include "lawful/detail/crew.h"

#include <algorithm>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "lawful/detail/case.h"
#include "lawful/detail/platform.h"

namespace lawful::detail {

constinit thread_local bool is_side_by_side = false;

std::vector<Doubt> side_by_side(std::size_t jobs, std::size_t lanes, DoJob job,
                                FunctionRef<void(std::size_t lane)> leave) {
  std::mutex mutex;
  std::size_t next = 0;
  std::vector<Doubt> doubts;
  std::exception_ptr trouble;
  const auto work = [&](std::size_t lane) {
    const bool was = std::exchange(is_side_by_side, true);
    for (std::unique_lock lock(mutex); next < jobs && doubts.empty() && !trouble;) {
      const std::size_t own = next++;
      lock.unlock();
      try {
        job(own, lane);
        lock.lock();
      } catch (Doubt& doubt) {
        lock.lock();
        doubt.job = own;
        doubts.push_back(std::move(doubt));
      } catch (...) {
        lock.lock();
        trouble = std::current_exception();
      }
    }
    is_side_by_side = was;
    if (lane > 0) leave(lane);
  };
  // To a case whose threads are under control, each other lane would be an outsider.
  if (std::min(lanes, jobs) > 1 && thread_control() == nullptr) {
    platform::rearm_sanitizers();
    std::vector<std::jthread> helpers;
    for (std::size_t lane = 1; lane < std::min(lanes, jobs); ++lane)
      helpers.emplace_back(work, lane);
    work(0);
  }
  if (trouble) std::rethrow_exception(trouble);

  std::ranges::sort(doubts, {}, &Doubt::job);
  std::set<std::uint64_t> claimed;
  for (const Doubt& doubt : doubts) {
    if (const Fault* fault = job(doubt.job, 0)) claimed.insert(signature_of(*fault));
  }
  while (next < jobs) job(next++, 0);
  std::erase_if(doubts, [&](const Doubt& doubt) {
    return !doubt.fault || doubt.fault->kind == Fault::Kind::misuse ||
           claimed.contains(signature_of(*doubt.fault));
  });
  return doubts;
}

}  // namespace lawful::detail
