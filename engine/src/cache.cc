#include "cache.h"

#include <unistd.h>

#include <algorithm>

#include "commands.h"
#include "lawful/detail/token.h"
#include "lawful/failure.h"

namespace lawful::detail {
namespace fs = std::filesystem;

Cache::Cache(const std::string& folder, std::string law) : law_(std::move(law)) {
  std::error_code ignored;
  if (!folder.empty())
    folder_ = folder_of_law(fs::absolute(folder, ignored),
                            fs::path(program_arguments()[0]).filename(), law_);
  temporary_ = fs::temp_directory_path(ignored);
}

std::vector<std::string> Cache::load(std::uint32_t mark) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error); entry != fs::directory_iterator();
       entry.increment(error)) {
    if (entry->path().extension() == ".case") paths.push_back(entry->path());
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    say("Warning: the saved cases in " + folder_.string() + " cannot be read (" + error.message() +
        ").\n");
  }
  std::ranges::sort(paths);
  std::vector<std::string> tokens;
  for (const fs::path& path : paths) {
    try {
      SavedCase saved = read_saved_case(path);
      if (mark_in(packed_in(saved.token)) != mark)
        throw Misuse("The token belongs to another law.");
      files_[saved.token] = path;
      tokens.push_back(saved.token);
      loaded_.push_back(std::move(saved));
    } catch (const Misuse& misuse) {
      // Another run may have just replaced it.
      if (fs::exists(path, error))
        say("Warning: ignoring the damaged file " + path.string() + ". " + misuse.what() + "\n");
    }
  }
  return tokens;
}

void Cache::passed(std::size_t index, bool stale) {
  const SavedCase& saved = loaded_[index];
  if (stale) {
    say("Warning: a saved case of " + law_ +
        " no longer fits its generators, and is dropped: " + shortened(saved.token, 200) + "\n");
  }
  // One pass proves nothing of a flaky case, or of one that another build's sanitizers found.
  if (stale ||
      (!saved.flaky && (saved.sanitizers.empty() || saved.sanitizers == sanitizers_in_build())))
    drop(saved.token);
}

void Cache::keep(const std::string& token, bool flaky) {
  if (folder_.empty() || token.empty() || !writable_) return;
  try {
    const fs::path path = save_case(folder_, law_, {token, sanitizers_in_build(), flaky});
    if (files_.contains(token) && files_[token] != path) drop(token);
    files_[token] = path;
  } catch (const std::system_error& error) {
    writable_ = false;
    say("Warning: the failure cannot be saved in " + folder_.string() + " (" +
        error.code().message() + ").\n");
  }
}

void Cache::replace(const std::string& token, const std::string& better, bool flaky) {
  keep(better, flaky);
  if (token != better && writable_) drop(token);
}

void Cache::drop(const std::string& token) {
  std::error_code ignored;
  if (const auto file = files_.extract(token)) fs::remove(file.mapped(), ignored);
}

std::string Cache::file_of(const std::string& token) {
  if (!files_.contains(token)) {
    try {
      std::string own = (temporary_ / "lawful-XXXXXX").string();
      if (::mkdtemp(own.data()) == nullptr) return {};
      files_[token] = save_case(own, law_, {token});
    } catch (const std::system_error&) {
      return {};
    }
  }
  return files_[token].string();
}

}  // namespace lawful::detail
