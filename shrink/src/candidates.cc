#include "lawful/shrink/candidates.h"

#include "passes.h"

namespace lawful::shrink {
namespace {

class Collector final : public Shrinker {
 public:
  Collector(const Record& record, std::size_t skip, std::size_t count)
      : Shrinker(record), skip_(skip), count_(count) {
    takes_all_as_settled = true;
  }

  Reply offer(Edit edit) override {
    if (skip_ > 0) {
      --skip_;
    } else if (found.size() < count_) {
      Draft draft(*this, found.emplace_back(Candidate{{}, move}).record);
      edit(draft);
    } else {
      paused = true;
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
    if (collector.found.size() == count) break;
    collector.move = pass.move;
    pass.run(collector);
  }
  return std::move(collector.found);
}

}  // namespace lawful::shrink
