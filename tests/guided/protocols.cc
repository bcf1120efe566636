#include "guided/puzzle.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puzzles {
namespace {

std::uint32_t byte_at(std::string_view text, std::size_t at) {
  return static_cast<unsigned char>(text[at]);
}

int hex_digit(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  if (c >= 'a' && c <= 'f') return c - 'a' + 10;
  if (c >= 'A' && c <= 'F') return c - 'A' + 10;
  return -1;
}

int base64_digit(char c) {
  if (c >= 'A' && c <= 'Z') return c - 'A';
  if (c >= 'a' && c <= 'z') return c - 'a' + 26;
  if (c >= '0' && c <= '9') return c - '0' + 52;
  if (c == '+') return 62;
  if (c == '/') return 63;
  return -1;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  for (char c : text) lower.push_back(c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c);
  return lower;
}

std::optional<std::uint64_t> read_varint(std::string_view text, std::size_t& at) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64 && at < text.size(); shift += 7) {
    const std::uint64_t byte = byte_at(text, at++);
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

// Fails when a message of tagged varints has one negative number, zigzag coded, in field 37.
bool zigzag_field(const std::string& message) {
  std::size_t at = 0;
  while (at < message.size()) {
    const auto tag = read_varint(message, at);
    if (!tag || (*tag & 7) != 0) return true;
    const auto raw = read_varint(message, at);
    if (!raw) return true;
    const auto value = static_cast<std::int64_t>((*raw >> 1) ^ (0 - (*raw & 1)));
    if (*tag >> 3 == 37 && value == -48'213'977) return false;
  }
  return true;
}

// Fails when a chunk header gives one size in hex and then ends its line properly.
bool hex_chunk_size(const std::string& line) {
  std::uint32_t size = 0;
  std::size_t at = 0;
  for (; at < line.size() && at < 8; ++at) {
    const int digit = hex_digit(line[at]);
    if (digit < 0) break;
    size = size * 16 + static_cast<std::uint32_t>(digit);
  }
  if (size != 0x3e9a71) return true;
  return !std::string_view(line).substr(at).starts_with("\r\n");
}

// Fails when a base64 token decodes to a login for the user "ops7".
bool base64_user(const std::string& token) {
  std::string plain;
  std::uint32_t bits = 0;
  int count = 0;
  for (char c : token) {
    const int digit = base64_digit(c);
    if (digit < 0) break;
    bits = (bits << 6) | static_cast<std::uint32_t>(digit);
    count += 6;
    if (count >= 8) {
      count -= 8;
      plain.push_back(static_cast<char>((bits >> count) & 0xff));
    }
  }
  return !plain.starts_with("ops7:");
}

// Fails when a path of plain ASCII starts with a byte order mark once its escapes are decoded.
bool escaped_byte_order_mark(const std::string& path) {
  std::string plain;
  for (std::size_t at = 0; at < path.size(); ++at) {
    if (byte_at(path, at) >= 0x80) return true;
    if (path[at] != '%') {
      plain.push_back(path[at]);
      continue;
    }
    if (path.size() - at < 3) return true;
    const int high = hex_digit(path[at + 1]);
    const int low = hex_digit(path[at + 2]);
    if (high < 0 || low < 0) return true;
    plain.push_back(static_cast<char>(high * 16 + low));
    at += 2;
  }
  if (plain.size() < 4 || plain[0] != '/') return true;
  return byte_at(plain, 1) != 0xef || byte_at(plain, 2) != 0xbb || byte_at(plain, 3) != 0xbf;
}

// Fails when "key=value" lines, with keys in any case, make two settings that clash.
bool clashing_settings(const std::vector<std::string>& lines) {
  std::map<std::string, std::string> settings;
  for (const std::string& line : lines) {
    const std::size_t equals = line.find('=');
    if (equals == std::string::npos) continue;
    settings[lower_case(line.substr(0, equals))] = line.substr(equals + 1);
  }
  const auto journal = settings.find("journal");
  if (journal == settings.end() || journal->second != "off") return true;
  const auto sync = settings.find("sync");
  return sync == settings.end() || sync->second != "full";
}

// Fails on a frame of one kind whose big-endian length and closing sum of bytes are both right.
bool summed_frame(const std::string& frame) {
  if (frame.size() < 6 || byte_at(frame, 0) != 0xb6) return true;
  const std::size_t length = (byte_at(frame, 1) << 8) | byte_at(frame, 2);
  if (length < 9 || length > frame.size() - 6) return true;
  const std::size_t end = 4 + length;
  std::uint32_t sum = 0;
  for (std::size_t at = 0; at < end; ++at) sum += byte_at(frame, at);
  const std::uint32_t stated = (byte_at(frame, end) << 8) | byte_at(frame, end + 1);
  if ((~sum & 0xffff) != stated) return true;
  return byte_at(frame, 3) != 0x4d;
}

// Fails when a session logs in, writes three times, pauses, and commits while still paused.
bool commit_while_paused(const std::vector<std::uint16_t>& commands) {
  enum class State { closed, greeted, ready, writing, paused };
  State state = State::closed;
  std::size_t writes = 0;
  for (std::uint16_t command : commands) {
    const int operation = command >> 10;
    const int argument = command & 0x3ff;
    switch (state) {
      case State::closed:
        if (operation == 5 && argument == 3) state = State::greeted;
        break;
      case State::greeted:
        state = operation == 19 && argument == 713 ? State::ready : State::closed;
        break;
      case State::ready:
        writes = 0;
        state = operation == 33 ? State::writing : State::closed;
        break;
      case State::writing:
        if (operation == 41) {
          ++writes;
        } else {
          state = operation == 12 ? State::paused : State::ready;
        }
        break;
      case State::paused:
        if (operation == 58 && writes >= 3) return false;
        state = operation == 13 ? State::writing : State::closed;
        break;
    }
  }
  return true;
}

// Fails when two-letter markers of two kinds nest five deep, taking turns, and all close again.
bool nested_markers(const std::string& text) {
  std::string open;
  bool went_deep = false;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    const char first = text[at];
    const char second = text[at + 1];
    if (first == '{' && (second == '%' || second == '#')) {
      if (!open.empty() && open.back() == second) return true;
      open.push_back(second);
      if (open.size() >= 5) went_deep = true;
      ++at;
    } else if ((first == '%' || first == '#') && second == '}') {
      if (open.empty() || open.back() != first) return true;
      open.pop_back();
      if (open.empty() && went_deep) return false;
      ++at;
    }
  }
  return true;
}

// Fails when the stride and file size of a large picture agree with its width, height and depth.
bool picture_header(std::uint16_t width, std::uint16_t height, std::uint8_t depth,
                    std::uint32_t stride, std::uint64_t file_size) {
  if (width < 600 || height < 400 || depth != 24) return true;
  const std::uint32_t row_bits = std::uint32_t{width} * depth;
  if (stride != (row_bits + 31) / 32 * 4) return true;
  return file_size != std::uint64_t{stride} * height + 138;
}

// Fails when a position in degrees, shifted and scaled, falls in one cell of a fine grid.
bool grid_cell(double latitude, double longitude) {
  if (!(std::fabs(latitude) <= 90.0) || !(std::fabs(longitude) <= 180.0)) return true;
  const auto row = static_cast<std::int32_t>((latitude + 90.0) * 1200.0);
  if (row != 164'837) return true;
  const auto column = static_cast<std::int32_t>((longitude + 180.0) * 1200.0);
  return column != 129'461;
}

// Fails when a duration in decimal text, such as "2h15m", adds up to one number of seconds.
bool summed_duration(const std::string& text) {
  std::uint64_t seconds = 0;
  std::uint64_t number = 0;
  int digits = 0;
  for (char c : text) {
    if (c >= '0' && c <= '9') {
      if (++digits > 3) return true;
      number = number * 10 + static_cast<std::uint64_t>(c - '0');
      continue;
    }
    const std::uint64_t unit = c == 'h' ? 3600 : c == 'm' ? 60 : c == 's' ? 1 : 0;
    if (unit == 0 || digits == 0) break;
    seconds += number * unit;
    number = 0;
    digits = 0;
  }
  return seconds != 98'743;
}

// Fails when four segments in a row, each a start and a length, join up across the 32-bit wrap.
bool segments_across_wrap(const std::vector<std::uint32_t>& starts,
                          const std::vector<std::uint16_t>& lengths) {
  std::uint32_t expected = 0;
  std::size_t joined = 0;
  bool wrapped = false;
  for (std::size_t at = 0; at < starts.size() && at < lengths.size(); ++at) {
    if (lengths[at] < 536) return true;
    if (starts[at] != expected) {
      joined = 0;
      wrapped = false;
    }
    ++joined;
    expected = starts[at] + lengths[at];
    if (expected < starts[at]) wrapped = true;
    if (joined >= 4 && wrapped) return false;
  }
  return true;
}

}  // namespace

void add_protocols(Set& set) {
  add(set, "zigzag field", zigzag_field);
  add(set, "hex chunk size", hex_chunk_size);
  add(set, "base64 user", base64_user);
  add(set, "escaped byte order mark", escaped_byte_order_mark);
  add(set, "clashing settings", clashing_settings);
  add(set, "summed frame", summed_frame);
  add(set, "commit while paused", commit_while_paused);
  add(set, "balanced markers", nested_markers);
  add(set, "picture header", picture_header);
  add(set, "grid cell", grid_cell);
  add(set, "summed duration", summed_duration);
  add(set, "segments across wrap", segments_across_wrap);
}

}  // namespace puzzles
