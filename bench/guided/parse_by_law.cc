// A runner with one law. Given two folders instead of flags, it writes the text of each token below
// the first to a file in the second.
#include <lawful/runner.h>

#include <filesystem>
#include <fstream>

#include "parse.h"

int main(int argc, char** argv) {
  if (argc != 3 || argv[1][0] == '-')
    return lawful::run(argc, argv, {lawful::law("parses", parse)});
  for (const auto& entry : std::filesystem::recursive_directory_iterator(argv[1])) {
    std::string token;
    if (entry.path().extension() != ".token" || !(std::ifstream(entry.path()) >> token)) continue;
    const auto write = [&](const std::string& text) {
      std::ofstream(argv[2] / entry.path().stem()) << text;
    };
    if (!lawful::replay(lawful::law("parses", write), token).passed()) return 1;
  }
}
