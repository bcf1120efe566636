#pragma once

#include <string_view>
#include <vector>

#include "lawful/source.h"

namespace lawful::detail {

// Reads choices from a fuzzer's input. A number that is within its bounds stands there as its own
// little-endian bytes, and text as its own UTF-8, so that a fuzzer which sees the law compare them
// can find them and write the other side in their place. Past the end, every choice is the
// simplest.
class ByteSource final : public Source {
 public:
  ByteSource(std::string_view bytes, shrink::Record* record) : Source(record), bytes_(bytes) {}

 private:
  std::uint64_t choose_integer(const Bounds& bounds) override;
  double choose_real(const RealBounds& bounds) override;
  std::span<const std::uint64_t> choose_integers(const Bounds& bounds, Lengths lengths) override;
  std::size_t choose_branch(Alternatives alternatives) override;
  std::size_t choose_length(Lengths lengths) override;
  bool retry(std::size_t /*position*/, std::size_t /*attempt*/) override { return !bytes_.empty(); }
  [[noreturn]] void overflow(bool /*too_deep*/) override { reject({"too large", {}}); }

  std::uint64_t read(std::size_t count);

  std::string_view bytes_;
  std::vector<std::uint64_t> values_;
};

}  // namespace lawful::detail
