// One law's saved failures, through one run. Trouble with the files is only ever a warning.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "lawful/detail/saved.h"

namespace lawful::detail {

class Cache {
 public:
  // With an empty `folder`, nothing is loaded and no failure is kept.
  Cache(const std::string& folder, std::string law);

  std::vector<std::string> load(std::uint32_t mark);
  void passed(std::size_t index, bool stale);

  void keep(const std::string& token, bool flaky = false);
  // Keeps `better`, and only then drops `token`.
  void replace(const std::string& token, const std::string& better, bool flaky);

  // A file that holds `token`, in the temporary folder if it cannot be in the cache.
  std::string file_of(const std::string& token);

  const std::filesystem::path& folder() const { return folder_; }

 private:
  void drop(const std::string& token);

  std::filesystem::path folder_;
  std::string law_;
  std::filesystem::path temporary_;
  std::vector<SavedCase> loaded_;
  std::map<std::string, std::filesystem::path> files_;  // By token.
  bool writable_ = true;
};

}  // namespace lawful::detail
