// Saved failures: one small text file each, in a folder for each law.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lawful::detail {

struct SavedCase {
  std::string token{};
  std::string sanitizers{};  // Those of the build that found it.
  bool flaky = false;
};

// These throw Misuse, with the cause.
SavedCase parse_saved_case(std::string_view text);
SavedCase read_saved_case(const std::filesystem::path& path);
std::string read_file(const std::filesystem::path& path);

// Writes the file whole or not at all, and returns its path. Throws std::system_error.
std::filesystem::path save_case(const std::filesystem::path& folder, const std::string& law,
                                const SavedCase& saved);

std::filesystem::path folder_of_law(const std::filesystem::path& cache, const std::string& program,
                                    const std::string& law);

}  // namespace lawful::detail
