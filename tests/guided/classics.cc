#include <cstring>

#include "guided/puzzle.h"

namespace puzzles {
namespace {

using Text = const std::string&;

bool magic_32(std::uint32_t x) { return x != 0x7A3C91E5; }
bool magic_64(std::uint64_t x) { return x != 0x3B9D'52E1'8C47'A6F3; }
bool magic_real(double x) { return x != 6021.4076; }

bool one_case(std::uint32_t x) {
  static volatile int handled = 0;
  switch (x) {
    case 0x10203: handled = 1; break;
    case 0x777123: handled = 2; break;
    case 0x5D1E77A0: return false;
    case 0x9ABC0001: handled = 3; break;
    default: break;
  }
  return handled < 4;
}

bool letter_by_letter(Text s) {
  return !(s.size() >= 4 && s[0] == 'q' && s[1] == 'U' && s[2] == '7' && s[3] == '~');
}

bool by_strcmp(Text s) { return std::strcmp(s.c_str(), "open sesame") != 0; }
bool by_memcmp(Text s) {
  return s.size() < 10 || std::memcmp(s.data(), "\x89QRS\r\n\x1A\n\xF0\x02", 10) != 0;
}
bool by_equality(Text s) { return s != "Tangerine"; }
bool by_prefix(Text s) { return !s.starts_with("X-Forwarded:"); }

bool counted_matches(Text s) {
  if (s.size() < 4) return true;
  int count = 0;
  if (s[0] == 'w') ++count;
  if (s[1] == 'O') ++count;
  if (s[2] == '%') ++count;
  if (s[3] == '4') ++count;
  return count != 4;
}

bool given_bits(const std::vector<bool>& bits) {
  static const std::vector<bool> given{1, 0, 0, 1, 1, 1, 0, 1, 0, 0, 0, 1,
                                       0, 1, 1, 0, 1, 1, 0, 0, 1, 0, 1, 1};  // NOLINT
  return bits != given;
}

bool given_characters(const std::vector<char>& all) {
  return all != std::vector{'p', 'L', 'u', '#', 'm', '9', 'b'};
}

struct Account {
  std::string name;
  std::int32_t number;
};
bool two_fields(const Account& account) {
  return account.name != "treasurer" || account.number != 48151623;
}

struct Line {
  std::int64_t price;
  std::string product;
};
struct Order {
  Account buyer;
  bool is_urgent;
  std::vector<Line> lines;
};
bool nested_fields(const Order& order) {
  return !(order.is_urgent && order.buyer.number == -77120 && order.lines.size() == 3 &&
           order.lines[1].product == "anvil" && order.lines[2].price == 1999000111);
}

bool fixed_format(Text s) {
  if (s.size() != 72 || s.compare(0, 4, "HEAD") != 0 || s.compare(64, 4, "TAIL") != 0) return true;
  std::uint32_t number = 0;
  std::memcpy(&number, s.data() + 32, sizeof number);
  return number != 0xC0DE5EED;
}

bool consecutive(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
  return !(a > 1000000 && a < 4000000000 && b == a + 1 && c == b + 1 && d == c + 1);
}

bool inequalities(std::int32_t first, std::int32_t second) {
  const std::int64_t a = first;
  const std::int64_t b = second;
  return !(a > 300000 && b > 500000 && a < b && a + b < 2000000 && 3 * a > b + 100000 &&
           b - a > 70000 && 2 * a + 5 * b == 4731119);
}

bool six_factors(std::uint64_t x) {
  return !(x != 0 && x % 7 == 0 && x % 11 == 0 && x % 23 == 0 && x % 37 == 0 && x % 53 == 0 &&
           x % 101 == 0);
}

bool own_index_in_loop(Text s) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < s.size() && at < 10; ++at)
    count += static_cast<unsigned char>(s[at]) == '0' + at ? 1U : 0U;
  return count != 10;
}

[[gnu::noinline]] std::size_t count_from(Text s, std::size_t at) {
  return at < s.size() && static_cast<unsigned char>(s[at]) == 'A' + 3 * at
             ? 1 + count_from(s, at + 1)
             : 0;
}
bool own_index_by_recursion(Text s) { return count_from(s, 0) < 10; }

}  // namespace

void add_classics(Set& set) {
  add(set, "32-bit number", magic_32);
  add(set, "64-bit number", magic_64);
  add(set, "switch", one_case);
  add(set, "double", magic_real);
  add(set, "letter by letter", letter_by_letter);
  add(set, "strcmp", by_strcmp);
  add(set, "memcmp", by_memcmp);
  add(set, "string equality", by_equality);
  add(set, "starts_with", by_prefix);
  add(set, "counted matches", counted_matches);
  add(set, "vector<bool>", given_bits);
  add(set, "vector<char>", given_characters);
  add(set, "two fields", two_fields);
  add(set, "nested fields", nested_fields);
  add(set, "fixed format", fixed_format);
  add(set, "consecutive", consecutive);
  add(set, "inequalities", inequalities);
  add(set, "six factors", six_factors);
  add(set, "loop", own_index_in_loop);
  add(set, "recursion", own_index_by_recursion);
}

}  // namespace puzzles
