// Runs commands with cmd. They may begin with variables and have single quotes, as for sh.
#include <lawful/detail/platform.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <regex>

#include "process.h"

namespace fs = std::filesystem;
using lawful::detail::platform::path_of;
using lawful::detail::platform::set_variable;
using lawful::detail::platform::text_of;
using lawful::detail::platform::variable;

std::string built(const std::string& path) {
  return "'" + text_of(fs::absolute(BUILD_FOLDER "/" + path + ".exe").make_preferred()) + "'";
}

Ran Process::shell(const std::string& command) const {
  std::map<std::string, std::string> variables{
      {"TMP", text_of(folder / "tmp")}, {"LAWFUL_CACHE", ""}, {"LAWFUL_SUPERVISOR", ""}};
  std::string rest = command;
  const std::regex assignment(R"(^ *(\w+)=(?:'([^']*)'|(\S*)))");
  for (std::smatch match; std::regex_search(rest, match, assignment); rest = match.suffix())
    variables[match[1]] = match.str(2) + match.str(3);
  std::ranges::replace(rest, '\'', '"');

  const auto exchange_variables = [&] {
    for (auto& [name, value] : variables) set_variable(name, std::exchange(value, variable(name)));
  };
  const fs::path own_folder = fs::current_path();
  fs::current_path(folder);
  exchange_variables();
  const int code = ::_wsystem(path_of("cd . && " + rest + " >output.txt 2>&1").c_str());
  exchange_variables();
  fs::current_path(own_folder);
  return {code, read("output.txt")};
}
