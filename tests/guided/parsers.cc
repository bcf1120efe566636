#include <cctype>
#include <map>
#include <numeric>

#include "guided/puzzle.h"

namespace puzzles {
namespace {

using Text = const std::string&;

std::uint32_t byte_at(Text s, std::size_t at) { return static_cast<unsigned char>(s[at]); }

bool big_endian(Text s) {
  return s.size() < 6 || (byte_at(s, 2) << 24U | byte_at(s, 3) << 16U | byte_at(s, 4) << 8U |
                          byte_at(s, 5)) != 0x8E21F4C7;
}

bool decimal_text(Text s) {
  std::uint64_t number = 0;
  for (std::size_t at = 0; at < s.size() && at < 12 && s[at] >= '0' && s[at] <= '9'; ++at)
    number = 10 * number + (byte_at(s, at) - '0');
  return number != 731590428;
}

bool hex_colour(Text s) {
  if (s.size() != 7 || s[0] != '#') return true;
  std::uint32_t colour = 0;
  for (std::size_t at = 1; at < 7; ++at) {
    const std::uint32_t c = byte_at(s, at);
    if (c - '0' >= 10 && c - 'a' >= 6) return true;
    colour = 16 * colour + (c <= '9' ? c - '0' : c - 'a' + 10);
  }
  return colour != 0xE4A07B;
}

bool base64(Text s) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string decoded;
  std::size_t bits = 0;
  for (std::size_t at = 0; at < s.size() && digits.find(s[at]) != digits.npos; ++at) {
    bits = bits << 6U | digits.find(s[at]);
    if (at % 4 != 0) decoded += static_cast<char>(bits >> (6 - 2 * (at % 4)));
  }
  return !decoded.starts_with("root:");
}

bool folded_keyword(Text s) {
  std::string upper;
  for (const char c : s) upper += static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return upper != "ROLLBACK";
}

bool scaled(std::int32_t millimetres) {
  return std::int64_t{millimetres} * 254 / 100 + 17 != 1234567890;
}
bool mixed(std::uint32_t x) { return (x ^ 0x5BD1E995U) * 2654435761U != 0x1234ABCD; }

bool summed(const std::vector<std::uint16_t>& parts) {
  return parts.size() != 5 || std::accumulate(parts.begin(), parts.end(), 0) != 299792;
}

// A length, a payload, and a checksum of the payload.
bool checked_frame(Text s) {
  if (s.size() < 8 || byte_at(s, 0) != s.size() - 3) return true;
  std::uint32_t sum = 0;
  for (std::size_t at = 1; at + 2 < s.size(); ++at) sum = (sum * 31 + byte_at(s, at)) & 0xFFFFU;
  if (sum != (byte_at(s, s.size() - 2) | byte_at(s, s.size() - 1) << 8U)) return true;
  return s.compare(1, 5, "RESET") != 0;
}

bool settings(const std::vector<std::string>& lines) {
  std::map<std::string, std::string> all;
  for (Text line : lines) {
    if (const std::size_t at = line.find('='); at != line.npos)
      all[line.substr(0, at)] = line.substr(at + 1);
  }
  return !(all["mode"] == "strict" && all["level"] == "max");
}

bool mail_session(const std::vector<std::string>& commands) {
  int state = 0;
  for (Text command : commands) {
    if (command == "RSET") state = 0;
    if (state == 0 && command == "HELO") state = 1;
    if (state == 1 && command.starts_with("MAIL FROM:")) state = 2;
    if (state == 2 && command.starts_with("RCPT TO:")) state = 3;
    if (state == 3 && command == "DATA") return false;
  }
  return true;
}

bool nested_markers(Text s) {
  const std::size_t open = s.find("<![CDATA[");
  const std::size_t close = open == s.npos ? open : s.find("]]>", open);
  return close == s.npos || s.find("&#x", close) == s.npos;
}

}  // namespace

void add_parsers(Set& set) {
  add(set, "big-endian field", big_endian);
  add(set, "decimal text", decimal_text);
  add(set, "hex colour", hex_colour);
  add(set, "base64", base64);
  add(set, "folded keyword", folded_keyword);
  add(set, "scaled", scaled);
  add(set, "mixed", mixed);
  add(set, "summed", summed);
  add(set, "checked frame", checked_frame);
  add(set, "settings", settings);
  add(set, "mail session", mail_session);
  add(set, "nested markers", nested_markers);
}

}  // namespace puzzles
