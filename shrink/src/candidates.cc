#include "lawful/shrink/candidates.h"

#include "passes.h"

namespace lawful::shrink {
namespace {

class Collector final : public Shrinker {
 public:
  Collector(const Record& record, std::size_t skip, std::size_t count)
      : Shrinker(record), skip_(skip), count_(count) {}

  Reply offer(Edit edit) override {
    if (skip_ > 0) {
      --skip_;
    } else if (found.size() < count_) {
      Draft draft(*this, found.emplace_back(Candidate{{}, move}).record);
      edit(draft);
    } else {
      stop();
    }
    return Reply::rejected;
  }

  std::vector<Candidate> found;

 private:
  std::size_t skip_;
  std::size_t count_;
};

}  // namespace

std::vector<Candidate> candidates(const Record& record, std::size_t skip, std::size_t count) {
  Collector collector(record, skip, count);
  for (const Pass& pass : passes()) {
    if (pass.tier == Tier::guesswork || collector.found.size() == count) break;
    // The search may end with no memory of this record's numbers, or with any.
    collector.strides.clear();
    collector.move = pass.move;
    pass.run(collector);
  }
  return std::move(collector.found);
}

}  // namespace lawful::shrink
