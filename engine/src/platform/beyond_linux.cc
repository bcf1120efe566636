// What only Linux can do, and what the other systems say in its place. Each caller allows for that.
#include "system.h"

namespace lawful::detail::platform {

// A case that cannot be shrunk is then saved by its number.
bool can_leave_copy() { return false; }
int leave_copy(FunctionRef<void()> /*work*/) { return 0; }

// After a report from UBSan, laws run in fresh starts.
constinit const bool can_restore_places = false;
void restore_places(std::span<const ReportedPlace> /*places*/) {}

std::vector<std::string> heap_check_variables() { return {}; }
void walk_heap() {}

// They are for thread schedules.
std::map<std::uint64_t, std::vector<SourceLine>> source_lines(
    const std::vector<std::uint64_t>& /*names*/) {
  return {};
}

}  // namespace lawful::detail::platform
