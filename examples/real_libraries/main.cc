// Ordinary laws about three libraries, with default generators. On Debian 12, three of them fail.
#include <lawful/runner.h>

lawful::Suite json_laws();
lawful::Suite format_laws();
lawful::Suite big_integer_laws();

int main(int argc, char** argv) {
  return lawful::run(argc, argv, {json_laws(), format_laws(), big_integer_laws()});
}
