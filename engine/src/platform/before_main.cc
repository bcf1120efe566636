// Starts the supervisor before any of the program's own initialisers. The adapters link this in.
#include <dlfcn.h>
#include <sys/auxv.h>

#include "session/supervisor.h"

// The linker is asked for this function. It is hidden, so that the program gets one of its own even
// if a shared library has it too.
extern "C" [[gnu::constructor(101), gnu::visibility("hidden")]] void lawful_before_main() {
  Dl_info here{};
  Dl_info program{};
  ::dladdr(reinterpret_cast<void*>(&lawful_before_main), &here);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  ::dladdr(reinterpret_cast<void*>(::getauxval(AT_PHDR)), &program);
  // A library of laws may be loaded at any time.
  if (here.dli_fbase == program.dli_fbase) lawful::detail::supervise_from_start();
}
