#include "process.h"

#include <lawful/detail/platform.h>

#include <fstream>
#include <sstream>

namespace fs = std::filesystem;
namespace platform = lawful::detail::platform;

std::string Ran::after(const std::string& prefix) const {
  const std::size_t found = output.rfind(prefix);
  if (found == std::string::npos) return "echo 'The output has no such line' && exit 99";
  const std::size_t start = output.find_first_not_of(' ', found + prefix.size());
  return output.substr(start, output.find('\n', start) - start);
}

std::size_t Ran::count(const std::string& text) const {
  std::size_t total = 0;
  for (std::size_t at = 0; (at = output.find(text, at)) != std::string::npos; at += text.size())
    ++total;
  return total;
}

void Process::SetUp() {
  folder = platform::new_temporary_folder();
  fs::create_directory(folder / "tmp");
#ifdef CANNOT_START_PROGRAMS
  GTEST_SKIP() << "Under this emulator, one program cannot start another.";
#endif
}

void Process::TearDown() {
  std::error_code of_a_long_path;
  fs::remove_all(folder, of_a_long_path);
}

Ran Process::gtest(const std::string& filter, const std::string& environment) const {
  return shell(environment + " " + built("tests/gtest_subject") + " --gtest_filter=" + filter);
}

Ran Process::runner(const std::string& flags, const std::string& environment) const {
  return shell(environment + " " + built("tests/runner_subject") + " " + flags);
}

std::vector<fs::path> Process::saved_files(const fs::path& cache) const {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder / cache, missing)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  return files;
}

void Process::write(const fs::path& path, const std::string& text) const {
  fs::create_directories((folder / path).parent_path());
  std::ofstream(folder / path, std::ios::binary) << text;
}

std::string Process::read(const fs::path& path) const {
  std::ostringstream text;
  text << std::ifstream(folder / path).rdbuf();
  return text.str();
}
