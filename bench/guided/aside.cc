#include "guided/puzzle.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace puzzles {
namespace {

std::uint32_t byte_at(std::string_view text, std::size_t at) {
  return static_cast<unsigned char>(text[at]);
}

// Fails when one request of a switch comes with one 64-bit handle.
bool device_request(std::uint32_t request, std::uint64_t handle) {
  switch (request) {
    case 0x80046b01:
    case 0x80046b02: return true;
    case 0x40106b07: handle &= 0xffff; break;
    case 0xc0186b2d: handle &= ~std::uint64_t{7}; break;
    default: return true;
  }
  return handle != 0x00007f3a91c4e6d8;
}

// Fails when the first word after any blanks begins with one directive of 11 bytes.
bool directive(const std::string& line) {
  const std::size_t start = line.find_first_not_of(" \t");
  if (start == std::string::npos) return true;
  return !std::string_view(line).substr(start).starts_with(".cfi_escape");
}

// Fails when all five independent traits of a packet match a fingerprint.
bool fingerprint(std::uint8_t ttl, std::uint16_t window, std::uint16_t segment, std::uint8_t scale,
                 std::uint8_t flags) {
  int score = 0;
  if (ttl == 117) ++score;
  if (window == 29200) ++score;
  if (segment == 1412) ++score;
  if (scale == 9) ++score;
  if ((flags & 0x3f) == 0x12) ++score;
  return score < 5;
}

struct OrderItem {
  std::uint32_t article;
  std::int16_t quantity;
};

struct Order {
  std::string currency;
  bool express;
  std::vector<OrderItem> items;
};

// Fails when an express order in one currency has three items or more and returns one article.
bool refund_order(const Order& order) {
  if (!order.express || order.items.size() < 3 || order.currency != "NOK") return true;
  for (const OrderItem& item : order.items)
    if (item.article == 7204419 && item.quantity < 0) return false;
  return true;
}

// Fails when a header of 48 bytes has two markers and a big-endian rate at fixed offsets.
bool sound_header(const std::string& file) {
  if (file.size() < 48) return true;
  if (std::memcmp(file.data(), "SNDx", 4) != 0) return true;
  if (std::memcmp(file.data() + 20, "desc", 4) != 0) return true;
  std::uint32_t rate = 0;
  for (std::size_t at = 36; at < 40; ++at) rate = rate << 8 | byte_at(file, at);
  return rate != 176400;
}

// Fails when a large extent ends just where another of twice its length begins, on a page boundary.
bool adjacent_extents(std::uint32_t first, std::uint32_t first_length, std::uint32_t second,
                      std::uint32_t second_length) {
  if (first < 300000 || first > 90000000) return true;
  if (first_length < 70000 || first_length >= first) return true;
  if (std::uint64_t{first} + first_length != second) return true;
  if (second % 4096 != 0) return true;
  return second_length != 2 * std::uint64_t{first_length};
}

// Fails when the first nine entries of a table are the offsets of records of 24 bytes from 200 on.
bool packed_offsets(const std::vector<std::uint16_t>& offsets) {
  std::size_t packed = 0;
  while (packed < offsets.size() && std::size_t{offsets[packed]} == 200 + 24 * packed) ++packed;
  return packed < 9;
}

int base32_digit(char c) {
  if (c >= 'A' && c <= 'Z') return c - 'A';
  if (c >= '2' && c <= '7') return c - '2' + 26;
  return -1;
}

// Fails when the text, decoded as base 32, begins with one tag of five bytes.
bool base32_tag(const std::string& text) {
  std::string decoded;
  std::uint32_t bits = 0;
  int held = 0;
  for (char c : text) {
    const int digit = base32_digit(c);
    if (digit < 0) break;
    bits = (bits << 5 | static_cast<std::uint32_t>(digit)) & 0xffff;
    held += 5;
    if (held >= 8) {
      held -= 8;
      decoded.push_back(static_cast<char>(bits >> held & 0xff));
    }
  }
  return !decoded.starts_with("seed:");
}

// Fails when a duration with two parts or more, such as "2h5m", adds up to 100,237 seconds.
bool duration_sum(const std::string& text) {
  std::uint64_t seconds = 0;
  std::uint64_t number = 0;
  int digits = 0;
  int parts = 0;
  for (char c : text) {
    if (c >= '0' && c <= '9') {
      if (++digits > 6) return true;
      number = number * 10 + static_cast<std::uint64_t>(c - '0');
      continue;
    }
    const std::uint64_t unit = c == 'd' ? 86400 : c == 'h' ? 3600 : c == 'm' ? 60 : c == 's';
    if (unit == 0 || digits == 0) break;
    seconds += number * unit;
    number = 0;
    digits = 0;
    ++parts;
  }
  return parts < 2 || seconds != 100237;
}

bool equals_folded(std::string_view text, std::string_view upper) {
  if (text.size() != upper.size()) return false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const int folded = text[i] >= 'a' && text[i] <= 'z' ? text[i] - 'a' + 'A' : text[i];
    if (folded != upper[i]) return false;
  }
  return true;
}

// Fails when a media type is "font/woff2" in any case, with or without parameters after a ';'.
bool media_type(const std::string& header) {
  const std::string_view value = std::string_view(header).substr(0, header.find(';'));
  const std::size_t slash = value.find('/');
  if (slash == std::string_view::npos) return true;
  return !(equals_folded(value.substr(0, slash), "FONT") &&
           equals_folded(value.substr(slash + 1), "WOFF2"));
}

// Fails when a position, rounded to ten-thousandths of a degree from the corner, is in one cell.
bool grid_cell(double latitude, double longitude) {
  if (!(std::fabs(latitude) <= 90 && std::fabs(longitude) <= 180)) return true;
  const long row = std::lround((latitude + 90) * 1e4);
  const long column = std::lround((longitude + 180) * 1e4);
  return row != 1541466 || column != 1580574;
}

// Fails when a frame of one class has a payload of six bytes or more and both its sums are right.
bool summed_frame(const std::vector<std::uint8_t>& frame) {
  if (frame.size() < 6 || frame[0] != 0xa7) return true;
  const std::size_t length = std::size_t{frame[2]} | std::size_t{frame[3]} << 8;
  if (length + 6 > frame.size()) return true;
  std::uint8_t low = 0;
  std::uint8_t high = 0;
  for (std::size_t at = 1; at < length + 4; ++at) {
    low = static_cast<std::uint8_t>(low + frame[at]);
    high = static_cast<std::uint8_t>(high + low);
  }
  if (frame[length + 4] != low || frame[length + 5] != high) return true;
  return frame[1] != 0x35 || length < 6;
}

bool read_varint(std::string_view& rest, std::uint64_t& value) {
  value = 0;
  for (int shift = 0; shift < 64 && !rest.empty(); shift += 7) {
    const std::uint64_t byte = byte_at(rest, 0);
    rest.remove_prefix(1);
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return true;
  }
  return false;
}

// Fails when field 11 of a message holds one negative number as a zigzag varint.
bool zigzag_field(const std::string& message) {
  std::string_view rest = message;
  std::uint64_t key = 0;
  std::uint64_t value = 0;
  while (read_varint(rest, key) && read_varint(rest, value)) {
    if ((key & 7) == 2 && value <= rest.size()) {
      rest.remove_prefix(static_cast<std::size_t>(value));
      continue;
    }
    if ((key & 7) != 0) break;
    const auto half = static_cast<std::int64_t>(value >> 1);
    const std::int64_t number = (value & 1) != 0 ? -half - 1 : half;
    if (key >> 3 == 11 && number == -48271903) return false;
  }
  return true;
}

// Fails when options such as "a=b,c" set "journal" to "async" and also have the key "nosync".
bool mount_options(const std::string& text) {
  std::map<std::string, std::string> options;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view option = rest.substr(0, rest.find(','));
    rest.remove_prefix(option.size() < rest.size() ? option.size() + 1 : option.size());
    const std::size_t equals = option.find('=');
    options[std::string(option.substr(0, equals))] =
        equals == std::string_view::npos ? std::string_view() : option.substr(equals + 1);
  }
  const auto journal = options.find("journal");
  if (journal == options.end() || journal->second != "async") return true;
  return !options.contains("nosync");
}

// Fails when a session binds, opens, writes twice, and then is told to roll back while it is held.
bool store_session(const std::vector<std::string>& commands) {
  enum class State { kNew, kBound, kOpen, kHeld };
  State state = State::kNew;
  int writes = 0;
  for (const std::string& command : commands) {
    if (command == "BYE") break;
    switch (state) {
      case State::kNew:
        if (command.starts_with("BIND ")) state = State::kBound;
        break;
      case State::kBound:
        writes = 0;
        if (command == "OPEN") state = State::kOpen;
        break;
      case State::kOpen:
        if (command.starts_with("PUT ")) ++writes;
        if (command == "HOLD") state = State::kHeld;
        if (command == "UNDO") state = State::kBound;
        break;
      case State::kHeld:
        if (command == "UNDO" && writes >= 2) return false;
        state = State::kBound;
        break;
    }
  }
  return true;
}

struct Segment {
  std::uint8_t kind;
  std::uint32_t sequence;
  std::uint16_t length;
};

// Fails when a transfer starts, three segments follow in sequence, and it ends at 4,321 bytes.
bool segment_transfer(const std::vector<Segment>& segments) {
  bool started = false;
  std::uint32_t next = 0;
  std::uint32_t received = 0;
  int accepted = 0;
  for (const Segment& segment : segments) {
    if (segment.kind == 0x21) {
      started = true;
      next = segment.sequence + 1;
      received = 0;
      accepted = 0;
    } else if (!started || segment.sequence != next) {
      continue;
    } else if (segment.kind == 0x22 && segment.length > 0 && segment.length <= 2048) {
      next += segment.length;
      received += segment.length;
      ++accepted;
    } else if (segment.kind == 0x2f) {
      if (accepted >= 3 && received == 4321) return false;
      started = false;
    }
  }
  return true;
}

}  // namespace

void add_aside(Set& set) {
  add(set, "device request", device_request);
  add(set, "directive", directive);
  add(set, "fingerprint", fingerprint);
  add(set, "refund order", refund_order);
  add(set, "sound header", sound_header);
  add(set, "adjacent extents", adjacent_extents);
  add(set, "packed offsets", packed_offsets);
  add(set, "base32 tag", base32_tag);
  add(set, "duration sum", duration_sum);
  add(set, "media type", media_type);
  add(set, "grid cell", grid_cell);
  add(set, "summed frame", summed_frame);
  add(set, "zigzag field", zigzag_field);
  add(set, "mount options", mount_options);
  add(set, "store session", store_session);
  add(set, "segment transfer", segment_transfer);
}

}  // namespace puzzles
