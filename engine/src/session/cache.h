// One law's saved failures, through one run. Trouble with the files is only ever a warning.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "lawful/detail/definition.h"
#include "lawful/detail/framework.h"
#include "lawful/detail/saved.h"
#include "lawful/detail/settings.h"

namespace lawful::detail {

class Cache {
 public:
  // `id` is that of the law, after that of any test that runs it.
  Cache(const Config& config, const Place& place, const Outline& law, const std::string& id,
        std::uint64_t ordinal)
      : config_(config),
        place_(place),
        id_(id),
        law_(law.instance.empty() ? id : law.instance),
        sharers_(law.sharers),
        ordinal_(ordinal) {}

  std::vector<SavedCase> load(std::uint32_t mark);
  void passed(std::size_t index, bool stale);

  // Adds what is true of this program and its run to `saved`.
  void keep(SavedCase saved);
  // Once a simpler case has been kept, the one that it came from is not needed.
  void supersede(const std::string& token);

  // Says which of the loaded files this law can do without. They go as the process exits, unless
  // another law of the same name has needed them, or an instance that shares them has not run.
  // `trusts_passes` is false if a case may have done harm that showed only later.
  void close(bool trusts_passes);

  // A file that holds `token`, in the temporary folder if it cannot be in the cache.
  std::string file_of(const std::string& token);

  std::filesystem::path own_folder() const { return folder_in(config_.cache, law_); }
  const std::filesystem::path& folder_loaded() const { return folder_loaded_; }

 private:
  struct File {
    std::filesystem::path path;
    SavedCase saved;
    std::size_t index;  // Several files may hold one case.
    bool passed = false;
    bool superseded = false;
  };

  std::filesystem::path folder_in(const std::string& cache, const std::string& law) const;
  void load_folder(const std::filesystem::path& folder, std::uint32_t mark,
                   std::vector<SavedCase>& cases);
  std::string program() const;
  bool could_have_shown(const SavedCase& saved) const;

  const Config& config_;
  const Place& place_;
  const std::string& id_;
  const std::string& law_;  // What its folder is named for.
  std::size_t sharers_;
  std::uint64_t ordinal_;
  std::vector<File> loaded_;
  std::filesystem::path folder_loaded_;
  std::map<std::string, std::filesystem::path> written_;  // By token.
  bool writable_ = true;
};

}  // namespace lawful::detail
