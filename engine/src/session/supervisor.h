// A program that has an adapter splits in two as it starts. The child goes on as the program, and
// runs its laws with nothing in their way. The parent is its supervisor, and only waits.
//
// A parent sees every death: `_exit`, SIGKILL, a stack overflow on any thread, and a signal that
// the program handles itself. By then the program's locks and sockets are free. If it died in a
// law, the supervisor takes up that law's run with workers, and prints the report. Then it ends as
// the program did, but never with success.
#pragma once

namespace lawful::detail {

// These return only in the program.
void supervise_from_start();
// For a process that was not supervised from its start, such as a child that the program forked.
// Says whether it now has a supervisor.
bool supervise_from_now();

}  // namespace lawful::detail
