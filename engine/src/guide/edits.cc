#include "guide/edits.h"

#include <algorithm>

#include "lawful/detail/utf8.h"

namespace lawful::detail {

void splice(Record& record, std::size_t parent, std::size_t from, std::size_t to, Nodes with) {
  const auto growth = static_cast<std::uint32_t>(with.size() - (to - from));
  if (record[parent].kind == Kind::sequence)
    record[parent].value += shrink::count_subtrees(with) -
                            shrink::count_subtrees(Nodes(record).subspan(from, to - from));
  for (std::size_t at = 0; at <= parent;) {
    if (shrink::end_of(record, at) <= parent) {
      at = shrink::end_of(record, at);
    } else {
      record[at++].size += growth;
    }
  }
  const std::size_t shared = std::min(with.size(), to - from);
  const auto rest =
      std::ranges::copy(with.first(shared), record.begin() + static_cast<std::ptrdiff_t>(from)).out;
  record.insert(record.erase(rest, record.begin() + static_cast<std::ptrdiff_t>(to)),
                with.begin() + static_cast<std::ptrdiff_t>(shared), with.end());
}

std::size_t place_of_child(Nodes record, std::size_t parent, std::uint64_t number) {
  std::size_t at = parent + 1;
  if (record[parent].kind == Kind::sequence && record[parent].size == record[parent].value + 1)
    return at + number;
  for (; number > 0; --number) at = shrink::end_of(record, at);
  return at;
}

std::optional<std::uint64_t> value_read_as(const Node& node, std::uint64_t bits, unsigned width) {
  const unsigned unused = 64 - 8 * width;
  const std::uint64_t positive = bits << unused >> unused;
  const auto negative =
      static_cast<std::uint64_t>(static_cast<std::int64_t>(bits << unused) >> unused);
  if (admits(node, positive)) return positive;
  if (admits(node, negative)) return negative;
  // A byte is recorded as 0 to 255, though the program may hold it in a signed char.
  if (negative >= ~std::uint64_t{127} && node.max == 255 && admits(node, negative & 255U))
    return negative & 255U;
  return std::nullopt;
}

void spell(std::string_view bytes, Nodes record, std::size_t at, Record& elements) {
  const Node like = record[at].size > 1 ? record[at + 1] : Node{.max = 255, .kind = Kind::integer};
  const bool is_unicode = like.role == Role::text && like.max > 255;
  elements.clear();
  while (!bytes.empty()) {
    const auto byte = static_cast<unsigned char>(bytes[0]);
    const Decoded next = is_unicode && byte >= 0x80 ? decode_utf8(bytes) : Decoded{};
    elements.push_back(like);
    elements.back().value =
        next.length > 0 ? next.code_point : value_read_as(like, byte, 1).value_or(byte);
    bytes.remove_prefix(std::max<std::size_t>(next.length, 1));
  }
}

void set_length(Record& record, std::size_t at, std::uint64_t length, Random& random) {
  const std::size_t end = shrink::end_of(record, at);
  if (length <= record[at].value)
    return splice(record, at, place_of_child(record, at, length), end, {});
  Record more(length - record[at].value);
  const bool has_model = is_flat(record, at) && record[at].size > 1;
  for (Node& node : more) {
    node = has_model ? record[at + 1] : fresh_part(random);
    if (has_model)
      node.value = node.role == Role::text ? '!' + random.below(94)
                                           : node.min + random.up_to(node.max - node.min);
  }
  splice(record, at, end, end, more);
}

}  // namespace lawful::detail
