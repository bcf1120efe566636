// Saved failures: one small text file each, in a folder for each law.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace lawful::detail {

struct SavedCase {
  std::string token{};
  // These two stand in for a token that no process lived long enough to give.
  std::uint64_t seed = 0;
  std::uint64_t index = 0;

  // What it took to show the failure.
  std::string
      program{};  // Its path from the cache, its own arguments, and its sanitizers' options.
  std::string sanitizers{};  // With commas between them.
  std::uint64_t hang_milliseconds = 0;
  std::uint64_t repeats = 1;
  std::uint64_t ordinal = 0;  // Among the laws of one name in its test.
  bool flaky = false;
};

// These throw Misuse, with the cause.
SavedCase parse_saved_case(std::string_view text);
SavedCase read_saved_case(const std::filesystem::path& path);
std::string read_file(const std::filesystem::path& path);

// Writes the file whole or not at all, and returns its path. Throws std::system_error.
std::filesystem::path save_case(const std::filesystem::path& folder, const std::string& law,
                                const SavedCase& saved);

// Twelve hexadecimal digits, for the name of a file.
std::string hash_text(const std::string& text);

std::filesystem::path folder_of_law(const std::filesystem::path& cache, const std::string& program,
                                    const std::string& law);

}  // namespace lawful::detail
