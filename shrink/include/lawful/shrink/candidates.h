#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "lawful/shrink/record.h"

namespace lawful::shrink {

struct Candidate {
  Record record;
  std::string_view move;
};

// Up to `count` of the candidates that the passes offer for `record` when every one is rejected,
// after the first `skip`. Some may repeat, or turn out to be no simpler once they are generated.
std::vector<Candidate> candidates(const Record& record, std::size_t skip, std::size_t count);

}  // namespace lawful::shrink
