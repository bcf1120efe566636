// Reads the names of enumerators and fields out of the text that a compiler gives a template.
#include <algorithm>

#include "lawful/detail/enumerators.h"
#include "lawful/detail/printer.h"

namespace lawful::detail {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_of_name(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

// The name that `text` ends with. Nothing, if it ends with a number or with no word at all.
std::string_view last_name_in(std::string_view text) {
  const auto start = std::find_if_not(text.rbegin(), text.rend(), is_of_name).base();
  return start == text.end() || is_digit(*start) ? "" : std::string_view(start, text.end());
}

}  // namespace

// g++ writes "{A::x, (A)1}", clang "<A::x, (A)1>", and MSVC "A::x,(enum A)0x1".
std::vector<Enumerator> enumerators_in(const char* signature, Scan scan) {
  std::string_view list = argument_in(signature);
  if (list.starts_with('{') || list.starts_with('<')) list = list.substr(1, list.size() - 2);
  std::vector<Enumerator> found;
  int depth = 0;
  for (std::size_t at = 0, place = 0; at <= list.size() && place < scan.count(); ++at) {
    const char c = at < list.size() ? list[at] : ',';
    depth += c == '<' || c == '(' ? 1 : c == '>' || c == ')' ? -1 : 0;
    if (c != ',' || depth != 0) continue;
    if (const std::string_view name = last_name_in(list.substr(0, at)); !name.empty())
      found.push_back({scan.at(place), std::string(name)});
    ++place;
  }
  return found;
}

void Printer::enumerator(const char* type_signature, Int128 value,
                         const std::vector<Enumerator>& all) {
  const std::string name = type_in(type_signature);
  if (const auto found = std::ranges::find(all, value, &Enumerator::value); found != all.end()) {
    // An enum with no name of its own is called something else by each compiler.
    const bool is_named = name.find("unnamed ") == std::string::npos;
    out_.append(is_named ? name + "::" : "").append(found->name);
    return;
  }
  out_.append("static_cast<" + name + ">(");
  integer(value);
  raw(")");
}

// The signature ends with the field's name, and then only with brackets.
std::string field_in(std::string_view signature) {
  const std::string_view text = argument_in(signature);
  return std::string(last_name_in(text.substr(0, text.find_last_not_of("]})") + 1)));
}

void Printer::designator(const char* signature) { out_.append("." + field_in(signature) + " = "); }

}  // namespace lawful::detail
