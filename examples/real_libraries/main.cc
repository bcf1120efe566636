// Ordinary laws about released libraries, with default generators. On Debian 12, eight of them
// fail.
#include <lawful/runner.h>

lawful::Suite json_laws();
lawful::Suite format_laws();
lawful::Suite big_integer_laws();
lawful::Suite container_laws();

int main(int argc, char** argv) {
  return lawful::run(argc, argv,
                     {json_laws(), format_laws(), big_integer_laws(), container_laws()});
}
