#include <absl/strings/str_replace.h>

#include "lawful/detail/case_context.h"
#include "lawful/detail/catch2_host.h"

namespace lawful::detail {
namespace {

CatchTest (*catchs_test)() = nullptr;
constinit adapter::Framework catch2{"Catch2", nullptr};

// A test's name as Catch2's command line takes it.
std::string escaped(const std::string& test) {
  std::string spec;
  for (const char c : test) {
    if (std::string_view("\\,[]~\"*").find(c) != std::string_view::npos ||
        (spec.empty() && c == '-'))
      spec += '\\';
    spec += c;
  }
  return spec;
}

std::optional<adapter::Test> current_catch_test() {
  const auto [test, seed] = catchs_test();
  if (test.empty()) return std::nullopt;
  adapter::Test place{test, {escaped(test)}};
  if (seed != 0)
    place.arguments.insert(place.arguments.end(), {"--rng-seed", std::to_string(seed)});
  // Every flag but Catch2's own may decide what the law is, and so may its --section.
  constexpr std::string_view catchs =
      " -l -t -s -b -e -i -o -r -n -a -x -w -d -D -f -# -v --success --break --nothrow "
      "--invisibles --out --reporter --name --abort --abortx --warn --durations --min-duration "
      "--input-file --filenames-as-tags --verbosity --order --rng-seed --use-colour --colour-mode "
      "--libidentify --wait-for-keypress --skip-benchmarks --shard-count --shard-index "
      "--allow-running-no-tests --premature-exit-guard-file ";
  const std::vector<std::string>& all = adapter::command_line();
  for (std::size_t i = 1; i < all.size(); ++i) {
    const std::string flag = all[i].substr(0, all[i].find('='));
    const bool is_short_of_catchs =
        flag.size() > 1 && catchs.find(" " + flag.substr(0, 2) + " ") != std::string_view::npos;
    if (!flag.starts_with('-') || is_short_of_catchs || flag.starts_with("--benchmark-") ||
        catchs.find(" " + flag + " ") != std::string_view::npos)
      continue;
    place.own_arguments.push_back(all[i]);
    if (flag == all[i] && i + 1 < all.size() && !all[i + 1].starts_with('-'))
      place.own_arguments.push_back(all[++i]);
  }
  return place;
}

std::string paragraph(const char* heading, const std::string& text) {
  return text.empty()
             ? ""
             : "\n" + std::string(heading) + ":\n  " + absl::StrReplaceAll(text, {{"\n", "\n  "}});
}

}  // namespace

bool attach_to_catch(CatchTest (*current_test)(), std::shared_ptr<void> (*intercept)(bool)) {
  catchs_test = current_test;
  catch2 = {catch2.name, current_catch_test, intercept};
  return adapter::attach(catch2);
}

void fail_by_catch(const CatchFailure& failure) {
  const std::string message = failure.assertion + " failed" +
                              paragraph("with expansion", failure.expansion) +
                              paragraph("with message", failure.messages);
  adapter::fail(
      {.message = message, .file = failure.file, .line = static_cast<std::uint32_t>(failure.line)});
}

void refuse_catch_section() {
  adapter::fail(
      {.kind = Fault::Kind::misuse,
       .message =
           "A law's body cannot hold a SECTION or a GENERATE; put CHECK_LAW inside the section."});
}

void refuse_catch_branch() {
  if (!CaseContext::reach([](CaseContext& /*context*/) {}, nullptr)) return;
  refuse_catch_section();
  throw Discard{};
}

adapter::Verdict run_in_catch(const Law& law, const Options& options) {
  return adapter::run(catch2, law, options);
}

}  // namespace lawful::detail
