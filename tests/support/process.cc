#include "process.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace fs = std::filesystem;

std::string Ran::after(const std::string& prefix) const {
  const std::size_t found = output.rfind(prefix);
  if (found == std::string::npos) return "echo 'The output has no such line'; exit 99";
  const std::size_t start = output.find_first_not_of(' ', found + prefix.size());
  return output.substr(start, output.find('\n', start) - start);
}

std::size_t Ran::count(const std::string& text) const {
  std::size_t total = 0;
  for (std::size_t at = 0; (at = output.find(text, at)) != std::string::npos; at += text.size())
    ++total;
  return total;
}

std::string built(const std::string& path) { return "'" BUILD_FOLDER "/" + path + "'"; }

void Process::SetUp() {
  std::string name = (fs::temp_directory_path() / "lawful-test-XXXXXX").string();
  ASSERT_NE(::mkdtemp(name.data()), nullptr);
  folder = name;
  fs::create_directory(folder / "tmp");
}

void Process::TearDown() { fs::remove_all(folder); }

Ran Process::shell(const std::string& command) const {
  write("command.sh", "ulimit -c 0\n" + command + "\n");
  const std::string line =
      "cd '" + folder.string() +
      "' && env -i PATH=\"$PATH\" TMPDIR=\"$PWD/tmp\" sh command.sh >output.txt 2>&1";
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("output.txt")};
}

Ran Process::gtest(const std::string& filter, const std::string& environment) const {
  return shell(environment + " " + built("tests/gtest_subject") + " --gtest_filter=" + filter);
}

Ran Process::runner(const std::string& flags, const std::string& environment) const {
  return shell(environment + " " + built("tests/runner_subject") + " " + flags);
}

std::vector<fs::path> Process::saved_files() const {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder / ".lawful", missing)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  return files;
}

void Process::write(const fs::path& path, const std::string& text) const {
  std::ofstream(folder / path) << text;
}

std::string Process::read(const fs::path& path) const {
  std::ostringstream text;
  text << std::ifstream(folder / path).rdbuf();
  return text.str();
}
