#include "lawful/detail/printer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <sstream>
#include <vector>

#include "lawful/detail/utf8.h"
#include "lawful/failure.h"
#include "lawful/show.h"
#include "pieces.h"

namespace lawful::detail {
namespace {

void append_number(std::string& out, std::uint64_t value, int base = 10, std::size_t width = 0) {
  std::array<char, 24> digits{};
  char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value, base).ptr;
  const auto length = static_cast<std::size_t>(end - digits.data());
  out.append(width - std::min(width, length), '0').append(digits.data(), length);
}

template <class T>
void append_real(std::string& out, T value, const char* type, const char* suffix) {
  if (!std::isfinite(value)) {
    out.append(std::signbit(value) ? "-" : "").append("std::numeric_limits<").append(type);
    out.append(std::isnan(value) ? ">::quiet_NaN()" : ">::infinity()");
    return;
  }
  std::array<char, 48> buffer{};
  const std::string_view text(
      buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr);
  out.append(text)
      .append(text.find_first_of(".e") == std::string_view::npos ? ".0" : "")
      .append(suffix);
}

// One code unit of a literal. Octal escapes end by themselves, where hexadecimal ones run on.
void append_unit(std::string& out, char32_t c, char quote) {
  constexpr std::string_view named = "\n\r\t\\";
  if (const std::size_t at = c < 0x80 ? named.find(static_cast<char>(c)) : std::string_view::npos;
      at != std::string_view::npos) {
    out.append({'\\', "nrt\\"[at]});
  } else if (c == static_cast<char32_t>(quote) || (c == '?' && out.ends_with('?'))) {
    out.append({'\\', static_cast<char>(c)});
  } else if (c >= ' ' && c <= '~') {
    out.push_back(static_cast<char>(c));
  } else if (c <= 0xFF) {
    append_number(out.append("\\"), c, 8, c == 0 && quote == '\'' ? 1 : 3);
  } else {
    append_number(out.append("\\x"), c, 16);
    if (quote == '"') out.append("\" \"");
  }
}

void append_code_point(std::string& out, char32_t c) {
  const bool basic = c <= 0xFFFF;
  append_number(out.append(basic ? "\\u" : "\\U"), c, 16, basic ? 4 : 8);
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
}

}  // namespace

std::string type_in(std::string_view signature) {
  std::string name(argument_in(signature));
  using Spelling = std::pair<std::string_view, std::string_view>;
  for (const auto& [from, to] : std::initializer_list<Spelling>{
           {"__cxx11::", ""},
           {"__1::", ""},
           {"_V2::", ""},
           {"{anonymous}::", ""},
           {"(anonymous namespace)::", ""},
           {"`anonymous-namespace'::", ""},
           {"<class ", "<"},
           {"<struct ", "<"},
           {",class ", ", "},
           {",struct ", ", "},
           {" >", ">"},
           {"basic_string<char, std::char_traits<char>, std::allocator<char>>", "string"},
           {"basic_string<char>", "string"},
           {"long long unsigned int", "unsigned long long"},
           {"long unsigned int", "unsigned long"},
           {"short unsigned int", "unsigned short"},
           {"long int", "long"},
           {"short int", "short"}}) {
    replace_all(name, from, to);
  }
  return name.starts_with("enum ") ? name.substr(5) : name;
}

Printer::Printer(std::size_t limit) : limit_(limit) {}
Printer::~Printer() = default;

void Printer::raw(const char* text) { out_.append(text); }
void Printer::type(const char* signature) { out_.append(type_in(signature)); }
std::size_t Printer::size() const { return out_.size(); }
Printed Printer::finish() {
  return {out_.size() > limit_ ? shortened(out_, limit_) : std::move(out_), custom,
          std::move(gap_)};
}

void Printer::gap(const char* signature, const std::type_info* derived) {
  const std::string type = type_in(signature);
  if (gap_.empty()) gap_ = type;
  out_.append("/* ")
      .append(derived == nullptr ? type : type_in("T = " + demangled(*derived) + "]"))
      .append(" */");
}

void Printer::again(const Printed& printed) {
  out_.append(printed.text);
  custom = custom || printed.is_custom;
  if (gap_.empty()) gap_ = printed.gap;
}

void Printer::integer(Int128 value) {
  if (value >= 0) return integer(static_cast<Uint128>(value));
  constexpr Int128 least = std::numeric_limits<std::int64_t>::min();
  if (value > least) return append_number(out_.append("-"), static_cast<std::uint64_t>(-value));
  if (value == least) return raw("-9223372036854775807 - 1");
  raw("-1 - ");
  const auto rest = static_cast<Uint128>(-(value + 1));
  if (rest >> 64U == 0) raw("__int128{1} * ");
  integer(rest);
}

void Printer::integer(Uint128 value) {
  const auto low = static_cast<std::uint64_t>(value);
  if (const auto high = static_cast<std::uint64_t>(value >> 64U); high != 0) {
    raw(high >> 63U == 0 ? "(__int128{" : "(__uint128_t{");
    integer(Uint128{high});
    raw("} << 64 | ");
    integer(Uint128{low});
    return raw(")");
  }
  append_number(out_, low);
  if (low >> 63U != 0) raw("u");
}

void Printer::real(float value) { append_real(out_, value, "float", "f"); }
void Printer::real(double value) { append_real(out_, value, "double", ""); }
void Printer::real(long double value) { append_real(out_, value, "long double", "L"); }

void Printer::character(char32_t value, const char* prefix) {
  out_.append(prefix).push_back('\'');
  append_unit(out_, value, '\'');
  out_.push_back('\'');
}

void Printer::text(const void* units, std::size_t count, std::size_t unit_size,
                   const char* prefix) {
  const std::string_view bytes(static_cast<const char*>(units), count * unit_size);
  const std::size_t start = out_.size();
  bool has_nul = false;
  out_.append(prefix).push_back('"');
  for (std::size_t at = 0; at < count && limit_ > 0;) {
    if (at >= limit_ && count - at > limit_) at = count - limit_;
    Decoded next{0, 1};
    bool valid = true;
    if (unit_size > 1) {
      std::memcpy(&next.code_point, &bytes[at * unit_size], unit_size);
      valid = is_scalar_value(next.code_point);
    } else if (next = decode_utf8(bytes.substr(at)); next.length == 0) {
      next = {static_cast<unsigned char>(bytes[at]), 1};
      valid = false;
    }
    has_nul = has_nul || next.code_point == 0;
    valid&& next.code_point >= 0x80 ? append_code_point(out_, next.code_point)
                                    : append_unit(out_, next.code_point, '"');
    at += next.length;
  }
  out_.push_back('"');
  if (has_nul) {
    const std::string_view kind = *prefix == 'L'   ? "w"
                                  : *prefix == 'U' ? "u32"
                                  : unit_size == 2 ? "u16"
                                                   : prefix;
    out_.insert(start, std::string("std::").append(kind).append("string("));
    append_number(out_.append(", "), count);
    raw(")");
  }
}

void Printer::stream(void (*write)(std::ostream&, const void*), const void* value) {
  custom = true;
  std::ostringstream out;
  write(out, value);
  out_.append(out.view());
}

void Printer::make_typed(std::size_t start, const char* signature, bool numbers_too) {
  const std::string_view text = std::string_view(out_).substr(start);
  const std::string type = type_in(signature);
  if (text.starts_with('{')) {
    out_.insert(start, type);
  } else if (text == "std::nullopt" || text == "nullptr") {
    out_.replace(start, text.size(), type + "{}");
  } else if (numbers_too && type != "int" && type != "double" && type != "float" &&
             text.find_first_of("-0123456789\"") == 0) {
    out_.insert(start, "static_cast<" + type + ">(").push_back(')');
  }
}

Printer::List::List(Printer& printer, std::size_t count, bool unordered)
    : printer_(printer), count_(count), start_(printer.size()), unordered_(unordered) {
  printer_.raw("{");
}

std::size_t Printer::List::next() {
  if (index_ > 0) printer_.raw(", ");
  // Each element takes at least three characters, and the middle of the text will be cut anyway.
  const std::size_t shown = printer_.limit_ / 6 + 1;
  const std::size_t skip =
      !unordered_ && index_ == shown && count_ > 2 * shown ? count_ - 2 * shown : 0;
  index_ += skip + 1;
  return skip;
}

// The order of a hash table differs from run to run, and a report must not.
Printer::List::~List() {
  std::string& out = printer_.out_;
  out.push_back('}');
  if (!unordered_ || count_ < 2) return;
  const std::string printed = out.substr(start_);
  std::vector<std::string_view> elements = elements_of(printed);
  std::ranges::sort(elements, {},
                    [](std::string_view text) { return std::pair(text.size(), text); });
  out.resize(start_);
  for (const std::string_view element : elements)
    out.append(out.size() == start_ ? "{" : ", ").append(element);
  out.push_back('}');
}

bool Showable::add_plain_text(std::string& text) const {
  constexpr std::size_t limit = 200;
  Printer out(limit);
  out.is_wary = true;
  print_(out, value_);
  const Printed own = out.finish();
  text += own.text;
  return !own.is_custom && own.gap.empty() && own.text.find(" ... ") == std::string::npos;
}

std::string Showable::text(std::size_t limit) const { return printed(limit).text; }

Printed Showable::printed(std::size_t limit) const {
  try {
    Printer out(limit);
    print_(out, value_);
    return out.finish();
  } catch (...) {
    const Thrown thrown = current_thrown();
    return {"/* printing threw " + thrown.type + ": " + thrown.message + " */"};
  }
}

std::string shortened(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return std::string(text);
  constexpr std::string_view gap = " ... ";
  const std::size_t half = (limit - std::min(limit, gap.size())) / 2;
  std::string_view head = text.substr(0, half);
  std::string_view tail = text.substr(text.size() - half);
  // Cut between elements where there are any near.
  if (const std::size_t comma = head.rfind(", ");
      comma != std::string_view::npos && comma > half / 2) {
    head = head.substr(0, comma + 1);
  }
  if (const std::size_t comma = tail.find(", "); comma < half / 2) tail.remove_prefix(comma + 2);
  return std::string(head).append(gap).append(tail);
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto [c, length] = decode_utf8(text);
    const bool control = (c < ' ' && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0);
    if (length == 0 || control || c == 0xFFFE || c == 0xFFFF) {
      append_number(out.append("\\x"), static_cast<unsigned char>(text[0]), 16, 2);
      text.remove_prefix(1);
    } else {
      out.append(text.substr(0, length));
      text.remove_prefix(length);
    }
  }
  return out;
}

}  // namespace lawful::detail
