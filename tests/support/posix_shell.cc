#include <sys/wait.h>

#include <cstdlib>

#include "process.h"

std::string built(const std::string& path) { return "'" BUILD_FOLDER "/" + path + "'"; }

Ran Process::shell(const std::string& command) const {
  write("command.sh", "ulimit -c 0\n" + command + "\n");
  const std::string line =
      "cd '" + folder.string() +
      "' && env -i PATH=\"$PATH\" TMPDIR=\"$PWD/tmp\" sh command.sh >output.txt 2>&1";
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("output.txt")};
}
