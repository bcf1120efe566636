// The ordinary build of the same law. Give it the fuzzer's find with --fuzz-input=FILE.
#include <lawful/runner.h>

#include "packet_law.h"

int main(int argc, char** argv) { return lawful::run(argc, argv, {packet_law()}); }
