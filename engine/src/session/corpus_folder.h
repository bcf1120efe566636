// The cases that long guided runs of one law have kept: one token to a file, named for its text, so
// that any number of runs can share the folder.
#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "lawful/shrink/record.h"

namespace lawful::detail {

class CorpusFolder {
 public:
  CorpusFolder(std::filesystem::path folder, std::uint32_t mark)
      : folder_(std::move(folder)), mark_(mark) {}

  // If it `prunes`, the files that this run has tried and not kept are deleted.
  void save(const std::vector<const shrink::Record*>& kept, bool prunes);
  // The cases that this run has not yet seen.
  std::vector<shrink::Record> load();

 private:
  std::vector<std::filesystem::path> files() const;

  std::filesystem::path folder_;
  std::uint32_t mark_;
  std::set<std::filesystem::path> known_;
  bool is_writable_ = true;
};

}  // namespace lawful::detail
