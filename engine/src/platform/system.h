// What the files of this folder share with each other, on every system.
#pragma once

#ifdef __APPLE__
#include <dlfcn.h>
#endif

#include <cstdint>
#include <span>
#include <string>
#include <system_error>

#include "lawful/detail/platform.h"

namespace lawful::detail::platform {

// ---- Each system has its own form of these ----

// Fills in the arguments. It may change the environment.
void read_command_line(Startup& startup);
// The memory that the parent of a fresh start has called by this number. Null if there is none.
void* open_shared_memory(std::uint64_t number);
// Whether an address is in the program itself, and not in a library that it has loaded.
bool is_in_program(const void* address);
// The name of the program that traces this one, or nothing.
std::string tracer();
// Ends the process, and does nothing else.
[[noreturn]] void exit_bare(int code);
// Runs the exit handlers, so that they can print to standard error and do no harm to the program
// that started this one. It may never end by itself.
[[noreturn]] void exit_through_handlers();

// A place in the source, as the compiler lays it out for UBSan. Once UBSan has reported the place,
// it sets every bit of the column.
struct ReportedPlace {
  const char* file;
  unsigned line;
  unsigned column;
};

// Gives the places their columns back, on a system that `can_restore_places`.
void restore_places(std::span<const ReportedPlace> places);
extern constinit const bool can_restore_places;
// Makes the C library's allocator look over its free blocks.
void walk_heap();

// ---- These are the same everywhere ----

// It holds the role of a fresh start, and the number of its shared memory.
inline constexpr const char* role_variable = "LAWFUL_STARTED_AS";

// The environment of a fresh start. Of two variables with one name, the first counts.
std::vector<std::string> environment_for(const Process::Launch& launch, std::uint64_t memory,
                                         std::filesystem::path& temporary_folder);

void save_coverage();

// Call `act` while a DeathWatch lives. These return whether there is no other.
bool begin_watch(void (*act)(int cause));
bool end_watch();
bool is_watching_deaths();
// Calls the last act, and says whether there was one.
bool notice_death(int cause);
void stop_watching_deaths();

// The sanitizers' hooks fill these in.
extern constinit SanitizerReport* report_in_hand;
extern constinit std::uint64_t leaked_bytes;
extern constinit bool has_lasting_report;
void remember_undefined_behaviour();

}  // namespace lawful::detail::platform
