#include "runner_xml.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

namespace lawful::detail {
namespace {

// XML has no way to write the last two characters.
std::string as_xml(const std::string& text) {
  return absl::StrReplaceAll(printable(text), {{"&", "&amp;"},
                                               {"<", "&lt;"},
                                               {">", "&gt;"},
                                               {"\"", "&quot;"},
                                               {"\xEF\xBF\xBE", "\\uFFFE"},
                                               {"\xEF\xBF\xBF", "\\uFFFF"}});
}

const char* element_for(Grade grade) {
  return grade == Grade::passed   ? "system-out"
         : grade == Grade::failed ? "failure"
         : grade == Grade::misuse ? "error"
                                  : "skipped";
}

}  // namespace

std::string results_xml(const std::string& program, std::span<const Reported> all) {
  const auto count = [&](std::string_view element) {
    return std::ranges::count_if(
        all, [&](const Reported& each) { return element_for(each.grade) == element; });
  };
  std::string xml = absl::StrFormat(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "<testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\">\n",
      as_xml(program), all.size(), count("failure"), count("error"), count("skipped"));
  for (const Reported& each : all) {
    const char* element = element_for(each.grade);
    absl::StrAppendFormat(
        &xml, "<testcase name=\"%s\" classname=\"%s\" time=\"%.3f\"><%s>%s</%s></testcase>\n",
        as_xml(each.result.law), as_xml(program), each.seconds, element, as_xml(each.report),
        element);
  }
  return xml + "</testsuite>\n</testsuites>\n";
}

}  // namespace lawful::detail
