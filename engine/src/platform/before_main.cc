// Starts the supervisor before any of the program's own initialisers. The adapters link this in.
#include "platform/system.h"
#include "session/supervisor.h"

// The linker is asked for this function. The program gets one of its own, even if a shared library
// has it too.
extern "C" LAWFUL_DETAIL_UNSHARED void lawful_before_main() {
  // A library of laws may be loaded at any time.
  if (lawful::detail::platform::is_in_program(reinterpret_cast<void*>(&lawful_before_main)))
    lawful::detail::supervise_from_start();
}

LAWFUL_DETAIL_BEFORE_MAIN(lawful_before_main)
