// Runs one buggy program again and again under the system's scheduler, for some processor time. It
// ends in an error if the program fails or hangs.
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <string>

#include "schedules/program.h"

int main(int count, char** arguments) {
  if (count != 3) return 2;
  std::signal(SIGALRM, [](int /*signal*/) { ::_exit(1); });
  const double seconds = std::stod(arguments[2]);
  for (const programs::Program& program : programs::all()) {
    while (program.name == arguments[1] &&
           static_cast<double>(std::clock()) < seconds * CLOCKS_PER_SEC) {
      ::alarm(1);
      if (!program.holds(false)) return 1;
    }
  }
}
