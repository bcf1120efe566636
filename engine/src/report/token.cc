#include "lawful/detail/token.h"

#include <absl/strings/escaping.h>
#include <xxhash.h>

#include <algorithm>
#include <vector>

#include "lawful/failure.h"
#include "lawful/result.h"
#include "lawful/show.h"
#include "lawful/source.h"

static_assert(XXH_VERSION_NUMBER >= 800, "Tokens need xxHash 0.8 or later, which settled XXH3.");

namespace lawful {
namespace detail {
namespace {

std::uint64_t with_bytes_reversed(std::uint64_t number) {
  std::uint64_t reversed = 0;
  for (std::size_t byte = 0; byte < sizeof number; ++byte, number >>= 8U)
    reversed = reversed << 8U | (number & 0xFFU);
  return reversed;
}

constexpr char version = '1';
constexpr std::size_t mark_size = 3;
constexpr std::size_t checksum_size = 3;
constexpr std::uint64_t escape = 31;  // In a node's first byte: the number follows.
constexpr std::size_t deepest_record = 100000;

[[noreturn]] void refuse(const std::string& fault) { throw Misuse("The token " + fault + "."); }

void put_fixed(std::string& out, std::uint64_t value, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) out.push_back(static_cast<char>(value >> (8 * i)));
}

void put_varint(std::string& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) out.push_back(static_cast<char>(value | 0x80U));
  out.push_back(static_cast<char>(value));
}

std::uint64_t take_byte(std::string_view& in) {
  if (in.empty()) refuse("ends in the middle of a case");
  const auto byte = static_cast<unsigned char>(in[0]);
  in.remove_prefix(1);
  return byte;
}

std::uint64_t take_varint(std::string_view& in) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const std::uint64_t byte = take_byte(in);
    value |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return value;
  }
  refuse("holds a number that is too long");
}

// Small numbers of either sign, and reals with short mantissas, come out small.
std::uint64_t number_of(shrink::Nodes record, std::size_t at) {
  const shrink::Node& node = record[at];
  switch (node.kind) {
    case Kind::integer: return node.value << 1U ^ (0 - (node.value >> 63U));
    case Kind::real: return with_bytes_reversed(node.value);
    case Kind::group: return shrink::count_subtrees(shrink::subtree(record, at).subspan(1));
    default: return node.value;
  }
}

// A branch or a draw whose generator threw before making any choice is stored with this child.
constexpr char empty_group = static_cast<char>(Kind::group);

}  // namespace

std::uint32_t mark_of(std::string_view key) {
  return XXH3_64bits(key.data(), key.size()) & 0xFFFFFFU;
}

std::string pack(std::uint32_t mark, shrink::Nodes record) {
  std::string out;
  out.reserve(record.size() + 16);
  put_fixed(out, mark, mark_size);
  for (std::size_t at = 0; at < record.size(); ++at) {
    const shrink::Node& node = record[at];
    const std::uint64_t number = number_of(record, at);
    out.push_back(
        static_cast<char>(static_cast<std::uint64_t>(node.kind) | std::min(number, escape) << 3U));
    if (number >= escape) put_varint(out, number);
    if (node.size == 1 && (node.kind == Kind::branch || node.kind == Kind::draw))
      out.push_back(empty_group);
  }
  return out;
}

std::string token_of(std::string_view packed) {
  std::string bytes(packed);
  put_fixed(bytes, XXH3_64bits(packed.data(), packed.size()), checksum_size);
  return version + absl::WebSafeBase64Escape(bytes);
}

std::string packed_in(std::string_view token) {
  token = unwrapped(token);
  if (token.empty()) refuse("is empty");
  if (token.size() > longest_token) refuse("is longer than the limit of 64 MiB");
  const std::string shown = show(shortened(token, 40));
  if (token[0] > version && token[0] <= '9')
    refuse(shown + " is not one, or comes from a later version of Lawful");
  std::string bytes;
  if (absl::WebSafeBase64Unescape({token.data() + 1, token.size() - 1}, &bytes) &&
      bytes.size() > mark_size + checksum_size) {
    bytes.resize(bytes.size() - checksum_size);
    if (token_of(bytes) == token) return bytes;
  }
  refuse(shown + " is malformed; copy it whole from the report");
}

std::uint32_t mark_in(std::string_view packed) {
  std::uint64_t mark = 0;
  for (std::size_t i = 0; i < mark_size; ++i) mark |= take_byte(packed) << (8 * i);
  return static_cast<std::uint32_t>(mark);
}

shrink::Record record_in(std::string_view packed) {
  packed.remove_prefix(std::min(mark_size, packed.size()));
  struct Open {
    std::size_t at;
    std::uint64_t children;
  };
  shrink::Record record;
  std::vector<Open> open;
  do {
    const std::uint64_t first = take_byte(packed);
    const std::uint64_t number = first >> 3U == escape ? take_varint(packed) : first >> 3U;
    shrink::Node node{.value = number, .kind = static_cast<Kind>(first & 7U)};
    std::uint64_t children = 0;
    switch (node.kind) {
      case Kind::integer: node.value = number >> 1U ^ (0 - (number & 1U)); break;
      case Kind::real: node.value = with_bytes_reversed(number); break;
      case Kind::branch:
      case Kind::draw: children = 1; break;
      case Kind::group: node.value = 0; [[fallthrough]];
      case Kind::sequence: children = number; break;
      default: refuse("holds an unknown kind of choice");
    }
    if (record.empty() && node.kind != Kind::group) refuse("does not start with a case");
    if (children > packed.size()) refuse("claims more choices than it holds");
    if (record.size() == 2 * most_choices) refuse("holds more choices than a case may have");
    if (open.size() == deepest_record) refuse("is nested deeper than a case may be");
    if (!open.empty()) --open.back().children;
    open.push_back({record.size(), children});
    record.push_back(node);
    for (; !open.empty() && open.back().children == 0; open.pop_back()) {
      record[open.back().at].size = static_cast<std::uint32_t>(record.size() - open.back().at);
    }
  } while (!open.empty());
  if (!packed.empty()) refuse("goes on past the end of its case");
  return record;
}

// A step changes a few places, and moves what follows them by one amount. So each stretch of the
// new bytes is the old ones counted from the start, the old ones counted from the end, or new.
enum Provenance : std::uint8_t { from_start, from_end, literal };

std::string edit_between(std::string_view from, std::string_view to) {
  constexpr std::size_t shortest_copy = 4;
  const auto shared = [&](std::size_t at, std::size_t old) -> std::size_t {
    if (old >= from.size()) return 0;
    return static_cast<std::size_t>(std::ranges::mismatch(to.substr(at), from.substr(old)).in1 -
                                    to.begin()) -
           at;
  };
  std::string edit;
  put_varint(edit, to.size());
  std::size_t written = 0;
  const auto flush = [&](std::size_t end) {
    if (end == written) return;
    put_varint(edit, (end - written) << 2U | literal);
    edit.append(to.substr(written, end - written));
  };
  for (std::size_t at = 0; at < to.size();) {
    const std::size_t head = shared(at, at);
    const std::size_t tail =
        from.size() == to.size() ? 0 : shared(at, at + from.size() - to.size());
    if (std::max(head, tail) < shortest_copy) {
      ++at;
      continue;
    }
    flush(at);
    put_varint(edit, std::max(head, tail) << 2U | (head >= tail ? from_start : from_end));
    written = at += std::max(head, tail);
  }
  flush(to.size());
  return edit;
}

namespace {

std::string apply_edit(std::string_view from, std::string_view edit) {
  const std::size_t size = take_varint(edit);
  std::string to;
  while (!edit.empty()) {
    const std::uint64_t stretch = take_varint(edit);
    const std::size_t length = stretch >> 2U;
    if ((stretch & 3U) == literal) {
      to.append(edit.substr(0, length));
      edit = edit.substr(length);
    } else {
      to.append(
          from.substr(to.size() + ((stretch & 3U) == from_end ? from.size() - size : 0), length));
    }
  }
  return to;
}

}  // namespace

std::string_view unwrapped(std::string_view text) {
  constexpr std::string_view wrapping = " \t\r\n\"'`";
  text.remove_prefix(std::min(text.find_first_not_of(wrapping), text.size()));
  return text.substr(0, text.find_last_not_of(wrapping) + 1);
}

}  // namespace detail

std::string token_at(const Result& result, std::size_t steps) {
  if (steps > result.shrink.path.size()) {
    throw Misuse("The shrink path has only " + show(result.shrink.path.size()) + " steps.");
  }
  std::string packed = detail::packed_in(result.first_token);
  for (std::size_t i = 0; i < steps; ++i)
    packed = detail::apply_edit(packed, result.shrink.path[i].edit);
  return detail::token_of(packed);
}

}  // namespace lawful
