#pragma once

#include <string_view>
#include <vector>

#include "lawful/detail/chooser.h"

namespace lawful::detail {

// Reads choices from a fuzzer's input. A number that is within its bounds stands there as its own
// little-endian bytes, and text as its own UTF-8, so that a fuzzer which sees the law compare them
// can find them and write the other side in their place. Past the end, every choice is the
// simplest.
class ByteChooser final : public Chooser {
 public:
  explicit ByteChooser(std::string_view bytes) : bytes_(bytes) { drops_oversize_ = true; }

  std::uint64_t integer(const Bounds& bounds) override;
  double real(const RealBounds& bounds) override;
  std::size_t branch(Alternatives alternatives) override;
  ChosenLength length(Lengths lengths, Members members) override;
  std::span<const std::uint64_t> fill(const Bounds& bounds, Lengths lengths,
                                      Arrangement arrangement) override;
  bool retry(std::size_t /*position*/, std::size_t /*attempt*/) override { return !bytes_.empty(); }

 private:
  std::uint64_t read(std::size_t count);

  std::string_view bytes_;
  std::vector<std::uint64_t> values_;
};

}  // namespace lawful::detail
