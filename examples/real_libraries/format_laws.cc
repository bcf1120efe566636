#include <fmt/format.h>
#include <lawful/lawful.h>

#include <cstdlib>

namespace gen = lawful::gen;

lawful::Suite format_laws() {
  const auto padding = [](int number, const std::string& alignment, bool zero, int width) {
    const std::string pattern = fmt::format("{{:{}{}{}}}", alignment, zero ? "0" : "", width);
    const std::string text = fmt::format(fmt::runtime(pattern), number);
    lawful::note(pattern, " gives '", text, "'");
    LAWFUL_ASSERT(std::strtoll(text.c_str(), nullptr, 10) == number);
  };
  return {"fmt",
          {lawful::law("padding keeps the number", gen::any<int>().named("number"),
                       gen::element({"", "<", ">", "^"}).named("alignment"),
                       gen::any<bool>().named("zero"), gen::integer<int>(1, 100).named("width"),
                       padding),
           lawful::round_trip(
               "a double reads back exactly", gen::finite<double>(),
               [](double x) { return fmt::format("{}", x); },
               [](const std::string& text) { return std::strtod(text.c_str(), nullptr); }),
           lawful::agrees(
               "an integer prints as to_string has it", [](long x) { return fmt::format("{}", x); },
               [](long x) { return std::to_string(x); })}};
}
