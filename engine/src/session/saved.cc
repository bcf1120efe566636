#include "lawful/detail/saved.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <xxhash.h>

#include <fstream>

#include "lawful/detail/platform.h"
#include "lawful/detail/settings.h"
#include "lawful/detail/token.h"
#include "lawful/failure.h"
#include "lawful/show.h"

namespace lawful::detail {
namespace fs = std::filesystem;

std::string hash_text(const std::string& text) {
  return absl::StrCat(absl::Hex(XXH3_64bits(text.data(), text.size()) >> 16U, absl::kZeroPad12));
}

SavedCase parse_saved_case(std::string_view text) {
  SavedCase saved;
  bool has_seed = false;
  const absl::string_view lines = absl::StripPrefix({text.data(), text.size()}, "\xEF\xBB\xBF");
  for (absl::string_view line :
       absl::StrSplit(lines, absl::ByAnyChar("\r\n"), absl::SkipWhitespace())) {
    line = absl::StripAsciiWhitespace(line);
    if (line[0] == '#') continue;
    // A line with no key is a token that someone pasted.
    const std::size_t colon = line.find(':');
    const std::string key =
        colon == absl::string_view::npos
            ? "token"
            : absl::AsciiStrToLower(absl::StripAsciiWhitespace(line.substr(0, colon)));
    const std::string value(unwrapped(std::string(line.substr(colon + 1))));
    if (key == "token" && !saved.token.empty() && saved.token != value)
      throw Misuse("The file holds more than one token.");
    if (key == "token") saved.token = value;
    if (key == "sanitizers") saved.sanitizers = value;
    if (key == "flaky") saved.flaky = true;
    if (key == "program")
      saved.program = std::string(absl::StripAsciiWhitespace(line.substr(colon + 1)));
    if (key == "hang-milliseconds") saved.hang_milliseconds = parse_count(value);
    if (key == "repeats") saved.repeats = parse_count(value);
    if (key == "ordinal") saved.ordinal = parse_count(value);
    if (key == "law-seed") saved.seed = parse_count(value), has_seed = true;
    if (key == "index") saved.index = parse_count(value);
  }
  if (saved.token.empty() && !has_seed) throw Misuse("The file holds no line `token: ...`.");
  if (!saved.token.empty()) record_in(packed_in(saved.token));
  return saved;
}

std::string read_file(const fs::path& path) {
  try {
    if (fs::file_size(path) > longest_token)
      throw Misuse("The file " + platform::text_of(path) + " is larger than the limit of 64 MiB.");
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::system_error(errno, std::generic_category());
    return {std::istreambuf_iterator<char>(file), {}};
  } catch (const std::system_error& error) {
    throw Misuse("The file " + platform::text_of(path) + " cannot be read (" +
                 error.code().message() + ").");
  }
}

SavedCase read_saved_case(const fs::path& path) { return parse_saved_case(read_file(path)); }

fs::path save_case(const fs::path& folder, const std::string& law, const SavedCase& saved) {
  std::string text = saved.token.empty()
                         ? absl::StrCat("law-seed: ", saved.seed, "\nindex: ", saved.index, "\n")
                         : "token: " + saved.token + "\n";
  if (!saved.program.empty()) absl::StrAppend(&text, "program: ", saved.program, "\n");
  if (!saved.sanitizers.empty()) absl::StrAppend(&text, "sanitizers: ", saved.sanitizers, "\n");
  if (saved.hang_milliseconds > 0)
    absl::StrAppend(&text, "hang-milliseconds: ", saved.hang_milliseconds, "\n");
  if (saved.repeats > 1) absl::StrAppend(&text, "repeats: ", saved.repeats, "\n");
  if (saved.flaky) text += "flaky: yes\n";
  // Each program that finds a case has a file of its own, which is its alone to drop.
  fs::path path = folder / (hash_text(text) + ".case");
  if (saved.ordinal > 0) absl::StrAppend(&text, "ordinal: ", saved.ordinal, "\n");
  platform::write_atomically(
      path, absl::StrCat("# A failing case, which Lawful tries first until it passes.\nlaw: ",
                         show(law), "\n", text));
  return path;
}

fs::path folder_of_law(const fs::path& cache, const std::string& program, const std::string& law) {
  constexpr std::size_t longest_name = 60;
  std::string name = law.substr(0, longest_name);
  for (char& c : name) {
    if (!absl::ascii_isalnum(static_cast<unsigned char>(c))) c = '_';
  }
  return cache / (name + "-" + hash_text(program + '\0' + law));
}

}  // namespace lawful::detail
