// Atomicity bugs: two steps that should be one let another thread in between them.

#include <atomic>
#include <mutex>
#include <shared_mutex>

#include "program.h"

namespace programs {
namespace {

// A loads 0 | B loads 0 and stores 1; A stores 1.
bool lost_update_on_atomic(bool is_sound) {
  std::atomic<int> count = 0;
  const auto increment = [&] {
    if (is_sound) {
      count.fetch_add(1);
    } else {
      count.store(count.load() + 1);
    }
  };
  run_threads(increment, increment);
  return count == 2;
}

// A reads 0 | B reads 0 and writes 1; A writes 1.
bool lost_update_on_plain_int(bool is_sound) {
  std::mutex mutex;
  int count = 0;
  const auto increment = [&] {
    std::unique_lock lock(mutex, std::defer_lock);
    if (is_sound) lock.lock();
    ++count;
  };
  run_threads(increment, increment);
  return count == 2;
}

// A sees enough money and unlocks | B sees enough and withdraws; A withdraws too.
bool check_unlock_act(bool is_sound) {
  std::mutex mutex;
  int balance = 100;
  const auto withdraw = [&] {
    std::unique_lock lock(mutex);
    if (balance < 70) return;
    if (!is_sound) {
      lock.unlock();
      lock.lock();
    }
    balance -= 70;
  };
  run_threads(withdraw, withdraw);
  return balance >= 0;
}

// A drops the count to 1 | B drops it to 0 and destroys; A loads 0 and destroys again.
bool reference_count(bool is_sound) {
  std::atomic<int> references = 2;
  std::atomic<int> times_destroyed = 0;
  const auto release = [&] {
    const int left = --references;
    const bool is_last = is_sound ? left == 0 : references.load() == 0;
    if (is_last) ++times_destroyed;
  };
  run_threads(release, release);
  return times_destroyed == 1;
}

// A finds nothing initialised | B finds the same and initialises; A initialises again.
bool initialised_twice(bool is_sound) {
  std::once_flag once;
  std::atomic<bool> is_initialised = false;
  std::atomic<int> times_initialised = 0;
  const auto initialise = [&] {
    ++times_initialised;
    is_initialised = true;
  };
  const auto use = [&] {
    if (is_sound) {
      std::call_once(once, initialise);
    } else if (!is_initialised) {
      initialise();
    }
  };
  run_threads(use, use, use);
  return times_initialised == 1;
}

// A misses under the read lock and releases it | B misses and inserts; A inserts a duplicate.
bool read_lock_upgrade(bool is_sound) {
  std::shared_mutex mutex;
  int entries = 0;
  const auto find_or_insert = [&] {
    {
      const std::shared_lock read_lock(mutex);
      if (entries > 0) return;
    }
    const std::lock_guard write_lock(mutex);
    if (is_sound && entries > 0) return;
    ++entries;
  };
  run_threads(find_or_insert, find_or_insert);
  return entries == 1;
}

// Each half of a transfer takes the lock, but nothing holds it from one half to the other.
// The transfer debits one account | the audit finds money missing.
bool transfer_in_two_halves(bool is_sound) {
  std::recursive_mutex mutex;
  int current = 100;
  int savings = 0;
  int total = 0;
  const auto add = [&](int& account, int amount) {
    const std::lock_guard lock(mutex);
    account += amount;
  };
  const auto transfer = [&] {
    std::unique_lock lock(mutex, std::defer_lock);
    if (is_sound) lock.lock();
    add(current, -30);
    add(savings, 30);
  };
  const auto audit = [&] {
    const std::lock_guard lock(mutex);
    total = current + savings;
  };
  run_threads(transfer, audit);
  return total == 100;
}

}  // namespace

void add_atomicity(Set& set) {
  set.push_back({"lost_update_on_atomic", 1, lost_update_on_atomic});
  set.push_back({"lost_update_on_plain_int", 1, lost_update_on_plain_int});
  set.push_back({"check_unlock_act", 1, check_unlock_act});
  set.push_back({"reference_count", 1, reference_count});
  set.push_back({"initialised_twice", 1, initialised_twice});
  set.push_back({"read_lock_upgrade", 1, read_lock_upgrade});
  set.push_back({"transfer_in_two_halves", 1, transfer_in_two_halves});
}

}  // namespace programs
