#include "session/corpus_folder.h"

#include <algorithm>

#include "guide/corpus.h"
#include "lawful/detail/platform.h"
#include "lawful/detail/saved.h"
#include "lawful/detail/session.h"
#include "lawful/detail/token.h"
#include "lawful/failure.h"

namespace lawful::detail {
namespace fs = std::filesystem;

std::vector<fs::path> CorpusFolder::files() const {
  std::error_code ignored;
  return platform::files_in(folder_, ".token", ignored);
}

void CorpusFolder::save(const std::vector<const shrink::Record*>& kept, bool prunes) {
  if (kept.empty() || !is_writable_) return;
  std::set<fs::path> needed;
  try {
    fs::create_directories(folder_);
    for (const shrink::Record* record : kept) {
      const std::string token = token_of(pack(mark_, *record));
      const fs::path& path = *needed.insert(folder_ / (hash_text(token) + ".token")).first;
      known_.insert(path);
      // Another run may have pruned it, for a case that this one lacks.
      if (!fs::exists(path)) platform::write_atomically(path, token + "\n");
    }
  } catch (const std::system_error& error) {
    is_writable_ = false;
    return say("Warning: the corpus cannot be saved in " + platform::text_of(folder_) + " (" +
               error.code().message() + ").\n");
  }
  const std::vector<fs::path> all = files();
  // Runs with a seed read nothing, and so would only ever add.
  for (std::size_t left = all.size(); const fs::path& path : all) {
    std::error_code ignored;
    if (!needed.contains(path) && ((prunes && known_.contains(path)) || left > 2 * most_kept_cases))
      left -= fs::remove(path, ignored) ? 1U : 0U;
  }
  if (prunes) known_ = std::move(needed);
}

std::vector<shrink::Record> CorpusFolder::load() {
  std::vector<shrink::Record> records;
  for (const fs::path& path : files()) {
    try {
      if (known_.insert(path).second)
        records.push_back(record_in(packed_in(read_saved_case(path).token)));
    } catch (const Misuse& misuse) {
      std::error_code ignored;
      if (fs::exists(path, ignored))
        say("Warning: dropping the damaged file " + platform::text_of(path) + ". " + misuse.what() +
            "\n");
    }
  }
  return records;
}

}  // namespace lawful::detail
