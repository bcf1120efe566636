#include "session/cache.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <set>

#include "lawful/detail/platform.h"
#include "lawful/detail/session.h"
#include "lawful/detail/token.h"
#include "lawful/failure.h"

namespace lawful::detail {
namespace fs = std::filesystem;
namespace {

// What the laws of this process have made of each file that they loaded.
struct Ledger {
  struct Entry {
    bool cleared = false;
    bool needed = false;
    std::set<std::string> laws;
  };

  Ledger() {
    std::atexit([] {
      std::error_code ignored;
      for (const auto& [path, entry] : get().files) {
        if (entry.cleared && !entry.needed && get().process == platform::process_id())
          fs::remove(path, ignored);
      }
    });
  }
  static Ledger& get() {
    static Ledger& instance = *new Ledger;
    return instance;
  }

  std::mutex mutex;
  std::map<fs::path, Entry> files;
  int process = platform::process_id();
};

}  // namespace

fs::path Cache::folder_in(const std::string& cache, const std::string& law) const {
  return folder_of_law(platform::path_of(cache), platform::program_name(), law);
}

std::string Cache::program() const {
  std::error_code ignored;
  std::string text = platform::text_of(
      fs::proximate(platform::path_of(platform::text_of(platform::program_path())),
                    platform::path_of(config_.cache), ignored));
  for (const std::string& argument : place_.own_arguments) text += " " + argument;
  // They can silence any report.
  for (const char* variable :
       {"ASAN_OPTIONS", "LSAN_OPTIONS", "MSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"}) {
    if (const char* options = std::getenv(variable))
      text += std::string(" ") + variable + "=" + options;
  }
  return show(text);
}

std::vector<SavedCase> Cache::load(std::uint32_t mark) {
  std::vector<SavedCase> cases;
  for (const std::string& cache : {config_.cache, config_.second_cache}) {
    if (cache.empty()) continue;
    load_folder(folder_in(cache, law_), mark, cases);
    // Format 1 gave each law of one name a folder of its own.
    if (ordinal_ > 0) load_folder(folder_in(cache, law_ + " #" + show(ordinal_ + 1)), mark, cases);
  }
  return cases;
}

void Cache::load_folder(const fs::path& folder, std::uint32_t mark, std::vector<SavedCase>& cases) {
  std::error_code error;
  const std::vector<fs::path> paths = platform::files_in(folder, ".case", error);
  if (error)
    say("Warning: the saved cases in " + platform::text_of(folder) + " cannot be read (" +
        error.message() + ").\n");
  for (const fs::path& path : paths) {
    try {
      const SavedCase saved = read_saved_case(path);
      if (!saved.token.empty() && mark_in(packed_in(saved.token)) != mark)
        throw Misuse("The token belongs to another law.");
      if (saved.hang_milliseconds > 0 && config_.options.case_time_limit.count() == 0) {
        say("Law " + law_ + ": passing over the hang in " + platform::text_of(path) +
            ", as there is no case-time-limit\n");
        continue;
      }
      const auto same = std::ranges::find_if(cases, [&](const SavedCase& other) {
        return other.token == saved.token && other.seed == saved.seed && other.index == saved.index;
      });
      loaded_.push_back({path, saved, static_cast<std::size_t>(same - cases.begin())});
      if (same == cases.end()) cases.push_back(saved);
      folder_loaded_ = folder;
    } catch (const Misuse& misuse) {
      // Another run may have just replaced it.
      if (fs::exists(path, error))
        say("Warning: ignoring the damaged file " + platform::text_of(path) + ". " + misuse.what() +
            "\n");
    }
  }
}

bool Cache::could_have_shown(const SavedCase& saved) const {
  const std::vector<std::string> at_work = platform::sanitizers();
  for (const absl::string_view needed :
       absl::StrSplit(saved.sanitizers, ',', absl::SkipWhitespace())) {
    if (std::ranges::count(at_work, std::string(needed)) == 0) return false;
  }
  const auto limit = static_cast<std::uint64_t>(config_.options.case_time_limit.count());
  return saved.program == program() && !saved.flaky && config_.options.repeats >= saved.repeats &&
         (saved.hang_milliseconds == 0 || limit <= saved.hang_milliseconds);
}

void Cache::passed(std::size_t index, bool stale) {
  for (File& file : loaded_) {
    if (file.index != index) continue;
    // No run of this program can show a case that no longer fits it.
    file.passed = stale ? file.saved.program == program() : could_have_shown(file.saved);
    if (stale && file.saved.ordinal == ordinal_ && sharers_ == 1) {
      say("Warning: a saved case of " + law_ + " no longer fits its generators" +
          (file.passed ? ", and is dropped: " : ": ") + platform::text_of(file.path) + "\n");
    }
  }
}

void Cache::keep(SavedCase saved) {
  if (config_.cache.empty() || !writable_) return;
  const fs::path folder = folder_in(config_.cache, law_);
  try {
    fs::create_directories(folder);
    saved.program = program();
    saved.ordinal = ordinal_;
    const fs::path path = save_case(folder, law_, saved);
    if (saved.token.empty()) return;  // It is known by its number, and stands for no other.
    if (written_.contains(saved.token) && written_[saved.token] != path) supersede(saved.token);
    written_[saved.token] = path;
    // A file that names no program is now this one's.
    for (File& file : loaded_)
      file.superseded =
          file.superseded || (file.saved.token == saved.token && file.saved.program.empty());
  } catch (const std::system_error& error) {
    writable_ = false;
    say("Warning: the failure cannot be saved in " + platform::text_of(folder) + " (" +
        error.code().message() + ").\n");
  }
}

void Cache::supersede(const std::string& token) {
  if (!writable_) return;
  const auto written = written_.extract(token);
  bool was_there = false;
  for (File& file : loaded_) {
    if (written && file.path == written.mapped()) was_there = file.superseded = true;
  }
  std::error_code ignored;
  if (written && !was_there) fs::remove(written.mapped(), ignored);
}

void Cache::close(bool trusts_passes) {
  if (loaded_.empty() && written_.empty()) return;
  const std::lock_guard lock(Ledger::get().mutex);
  for (const File& file : loaded_) {
    Ledger::Entry& entry = Ledger::get().files[file.path];
    const bool is_spare = file.superseded || (file.passed && trusts_passes);
    entry.needed = entry.needed || !is_spare;
    // The law that found it may have been left out, if fewer of its name have run.
    entry.laws.insert(id_);
    entry.cleared = entry.cleared || (entry.laws.size() >= sharers_ &&
                                      (file.superseded || ordinal_ >= file.saved.ordinal));
  }
  for (const auto& [token, path] : written_) Ledger::get().files[path].needed = true;
}

std::string Cache::file_of(const std::string& token) {
  try {
    if (!written_.contains(token))
      written_[token] = save_case(platform::new_temporary_folder(), law_, {token});
    return platform::text_of(written_[token]);
  } catch (const std::system_error&) {
    return {};
  }
}

}  // namespace lawful::detail
