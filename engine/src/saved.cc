#include "lawful/detail/saved.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <cerrno>
#include <cstdlib>

#include "descriptor.h"
#include "lawful/detail/token.h"
#include "lawful/failure.h"
#include "lawful/show.h"

namespace lawful::detail {
namespace fs = std::filesystem;
namespace {

std::string hash_text(const std::string& text) {
  return absl::StrCat(absl::Hex(XXH3_64bits(text.data(), text.size()) >> 16U, absl::kZeroPad12));
}

}  // namespace

SavedCase parse_saved_case(std::string_view text) {
  SavedCase saved;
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
  }
  if (saved.token.empty()) throw Misuse("The file holds no line `token: ...`.");
  record_in(packed_in(saved.token));
  return saved;
}

std::string read_file(const fs::path& path) {
  try {
    if (fs::file_size(path) > longest_token)
      throw Misuse("The file " + path.string() + " is larger than the limit of 64 MiB.");
    return Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC), "open").contents();
  } catch (const std::system_error& error) {
    throw Misuse("The file " + path.string() + " cannot be read (" + error.code().message() + ").");
  }
}

SavedCase read_saved_case(const fs::path& path) { return parse_saved_case(read_file(path)); }

fs::path save_case(const fs::path& folder, const std::string& law, const SavedCase& saved) {
  fs::create_directories(folder);
  fs::path path = folder / (hash_text(saved.token) + ".case");
  std::string draft = path.string() + ".XXXXXX";
  const Descriptor file(::mkostemp(draft.data(), O_CLOEXEC), draft);
  const std::string text =
      absl::StrCat("# A failing case, which Lawful tries first until it passes.\nlaw: ", show(law),
                   "\ntoken: ", saved.token, "\n", saved.flaky ? "flaky: yes\n" : "",
                   saved.sanitizers.empty() ? "" : "sanitizers: " + saved.sanitizers + "\n");
  constexpr mode_t readable_by_all = 0644;
  if (!write_all(file.number(), text) || ::fchmod(file.number(), readable_by_all) != 0 ||
      ::rename(draft.c_str(), path.c_str()) != 0) {
    const int error = errno;
    ::unlink(draft.c_str());
    throw std::system_error(error, std::generic_category(), path.string());
  }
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
