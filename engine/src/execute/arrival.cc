// How a fresh start of the program finds the law that it was started for.
#include <xxhash.h>

#include <map>
#include <mutex>
#include <utility>

#include "execute/wire.h"
#include "execute/worker.h"

namespace lawful::detail {
namespace {

struct Journey {
  Journey() {
    if (platform::startup().role != "worker") return;
    auto* given = static_cast<Channel*>(platform::startup().memory);
    channel = given;
    Inbox inbox;
    std::optional<Inbox::Message> first;
    while (!(first = inbox.next(given->orders))) wait_a_moment();
    decode(first->bytes, checks);
  }

  std::mutex mutex;
  std::atomic<Channel*> channel = nullptr;  // Until it has arrived.
  std::vector<Framework> frameworks;
  std::uint64_t test_run = 0;
  std::map<std::string, std::uint64_t> runs_in_test;
  std::map<std::uint64_t, std::string> checks;
};

std::string key_of(const Place& place, const std::string& law) {
  return place.test + '\0' + place.location + '\0' + law;
}

Journey& journey() {
  static Journey& instance = *new Journey;
  return instance;
}

}  // namespace

bool is_on_way_to_law() { return journey().channel != nullptr; }

void serve_if_awaited(std::uint64_t identity, const Definition& law) {
  Channel* channel = journey().channel;
  if (channel != nullptr && channel->rules.law == identity &&
      journey().channel.exchange(nullptr) != nullptr)
    serve(*channel, law, true);
}

void remember_check(std::uint64_t identity, const Result& result) {
  const std::lock_guard lock(journey().mutex);
  journey().checks[identity] = encode(result);
}

std::optional<Result> recall_check(std::uint64_t identity) {
  const std::lock_guard lock(journey().mutex);
  if (!is_on_way_to_law() || !journey().checks.contains(identity)) return std::nullopt;
  return Decoder{journey().checks[identity]}.take<Result>();
}

std::string remembered_checks() {
  const std::lock_guard lock(journey().mutex);
  return encode(journey().checks);
}

bool add_framework(const Framework& framework) {
  journey().frameworks.push_back(framework);
  return true;
}

const std::vector<Framework>& frameworks() { return journey().frameworks; }

std::uint64_t next_ordinal(const Place& place, const std::string& law) {
  Journey& own = journey();
  const std::lock_guard lock(own.mutex);
  // A framework that does not count its tests may have several of one name, with others in between.
  if (std::exchange(own.test_run, place.test_run) != place.test_run) own.runs_in_test.clear();
  return own.runs_in_test[key_of(place, law)]++;
}

std::uint64_t identity_of(const Place& place, const std::string& law, std::uint64_t ordinal) {
  const std::string text = key_of(place, law);
  return XXH3_64bits_withSeed(text.data(), text.size(), ordinal);
}

}  // namespace lawful::detail
