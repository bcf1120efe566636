// The inputs that users bring: examples in the code, and folders of files.
#include <algorithm>
#include <filesystem>

#include "lawful/detail/definition.h"
#include "lawful/detail/platform.h"
#include "lawful/detail/saved.h"
#include "lawful/failure.h"

namespace lawful::detail {
namespace fs = std::filesystem;

void LawBuilder::add_example(std::initializer_list<Handle> values,
                             std::initializer_list<TakeApart> take_apart) {
  definition_->examples.push_back({values, take_apart});
  definition_->example_files.emplace_back();
}

void LawBuilder::add_files(const Folder& folder, Handle (*constant_of)(const std::string& bytes),
                           TakeApart take_apart) {
  std::vector<fs::path> paths;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
             platform::path_of(folder.path), fs::directory_options::follow_directory_symlink)) {
      // A link that leads nowhere is an error below, and not a file less.
      if (!entry.is_directory()) paths.push_back(entry.path());
    }
  } catch (const fs::filesystem_error& error) {
    throw Misuse("The examples in " +
                 show(platform::text_of(fs::absolute(platform::path_of(folder.path + "/")))) +
                 " cannot be read (" + error.code().message() + ").");
  }
  if (paths.empty())
    throw Misuse("The folder of examples " + show(folder.path) + " holds no file.");
  std::ranges::sort(paths);
  for (const fs::path& path : paths) {
    add_example({constant_of(read_file(path))}, {take_apart});
    definition_->example_files.back() = platform::text_of(path);
  }
}

bool ExampleCase::retrace(const Handle* gens, shrink::Record& record) const {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!detail::retrace(values[i], take_apart[i], gens[i], record)) return false;
  }
  return true;
}

}  // namespace lawful::detail
