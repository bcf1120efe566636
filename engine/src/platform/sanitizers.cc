// What the sanitizers have found. hooks.cc is told of it first.
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <dlfcn.h>
#include <link.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "posix.h"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __asan_init();
[[gnu::weak]] void __tsan_flush_memory();  // `lawful::threads` has the better-known ones too.
[[gnu::weak]] void __msan_init();
[[gnu::weak]] void __ubsan_handle_add_overflow();
[[gnu::weak]] void __ubsan_get_current_report_data(const char** kind, const char** message,
                                                   const char** file, unsigned* line,
                                                   unsigned* column, char** address);
[[gnu::weak]] int __lsan_do_recoverable_leak_check();
[[gnu::weak]] void __sanitizer_set_report_path(const char* path);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace lawful::detail::platform {
namespace {

SanitizerReport own_report;
std::atomic<std::uint64_t> reports_when_armed = 0;

// A place in the source, as the compiler lays it out for UBSan. Once UBSan has reported the place,
// it sets every bit of the column.
struct Place {
  const char* file;
  unsigned line;
  unsigned column;
};

constinit std::mutex places_mutex;
std::vector<Place>& reported_places() {
  static auto& places = *new std::vector<Place>;
  return places;
}

// Looks through the writable data of one loaded file.
__attribute__((no_sanitize("address", "thread", "undefined"))) int restore_columns(
    dl_phdr_info* file, std::size_t /*size*/, void* /*data*/) {
  for (int i = 0; i < file->dlpi_phnum; ++i) {
    const auto& segment = file->dlpi_phdr[i];
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
    const std::uintptr_t start = file->dlpi_addr + segment.p_vaddr;
    for (std::uintptr_t at = start + -start % alignof(Place);
         at + sizeof(Place) <= start + segment.p_filesz; at += alignof(Place)) {
      auto* place = reinterpret_cast<Place*>(at);  // NOLINT(performance-no-int-to-ptr)
      if (place->column != ~0U) continue;
      for (const Place& reported : reported_places()) {
        if (place->file == reported.file && place->line == reported.line)
          place->column = reported.column;
      }
    }
  }
  return 0;
}

bool checks_leaks() {
  static const bool checks = [] {
    const auto turns_off = [](const char* variable) {
      const char* options = std::getenv(variable);
      return options != nullptr && (absl::StrContains(options, "detect_leaks=0") ||
                                    absl::StrContains(options, "detect_leaks=false"));
    };
    // Under a tracer, a check would end the process.
    return __lsan_do_recoverable_leak_check != nullptr && !turns_off("ASAN_OPTIONS") &&
           !turns_off("LSAN_OPTIONS") && tracer().empty();
  }();
  return checks;
}

bool checks_heap() {
  static const bool checks = std::getenv("MALLOC_CHECK_") != nullptr;
  return checks;
}

// A pointer that a finished call has left on the stack would hide its leak.
__attribute__((noinline, no_sanitize("address"))) void wipe_stack() {
  char unused[1U << 15U];
  ::explicit_bzero(unused, sizeof unused);
}

}  // namespace

constinit std::atomic<std::uint64_t> sanitizer_reports = 0;
constinit SanitizerReport* report_in_hand = &own_report;
constinit std::uint64_t leaked_bytes = 0;
constinit bool has_lasting_report = false;

std::optional<Fault> SanitizerReport::fault() const {
  const std::string line(headline, ::strnlen(headline, sizeof headline));
  if (line.empty()) return std::nullopt;
  if (const std::size_t at = line.find(": runtime error: "); at != std::string::npos)
    return Fault{Fault::Kind::crash, "undefined behaviour at " + line.substr(0, at),
                 line.substr(at + 2)};
  // Of "AddressSanitizer: stack-overflow on address 0x7ffc", only the first two parts recur.
  const std::size_t start = std::min(line.find(": ") + 2, line.size());
  std::size_t end = line.size();
  for (const char* rest : {" on ", " (", " 0x", ":"}) end = std::min(end, line.find(rest, start));
  return Fault{
      Fault::Kind::crash,
      "a report from " + line.substr(0, start - 2) + " (" + line.substr(start, end - start) + ")",
      std::string(summary, ::strnlen(summary, sizeof summary))};
}

const SanitizerReport& sanitizer_report() { return *report_in_hand; }
void keep_sanitizer_reports_in(SanitizerReport& shared) { report_in_hand = &shared; }

void keep_sanitizers_out_of_their_log() {
  if (__sanitizer_set_report_path != nullptr) __sanitizer_set_report_path("stderr");
}

void remember_undefined_behaviour() {
  const char* kind = nullptr;
  const char* message = nullptr;
  char* address = nullptr;
  Place place{};
  __ubsan_get_current_report_data(&kind, &message, &place.file, &place.line, &place.column,
                                  &address);
  const std::lock_guard lock(places_mutex);
  reported_places().push_back(place);
  if (report_in_hand->headline[0] == '\0' && message[0] != '\0') {
    std::snprintf(report_in_hand->headline, sizeof report_in_hand->headline,
                  "%s:%u:%u: runtime error: %c%s", place.file, place.line, place.column,
                  absl::ascii_tolower(static_cast<unsigned char>(message[0])), message + 1);
  }
  ++sanitizer_reports;
}

void rearm_sanitizers() {
  if (reports_when_armed.load(std::memory_order_relaxed) == sanitizer_reports) return;
  const std::lock_guard lock(places_mutex);
  reports_when_armed = sanitizer_reports.load();
  if (!reported_places().empty()) ::dl_iterate_phdr(restore_columns, nullptr);
  reported_places().clear();
  *report_in_hand = {};
}

bool sanitizers_hold_back() { return has_lasting_report; }

std::uint64_t measure_leaks(bool quietly) {
  if (!checks_leaks()) return 0;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  std::optional<Muted> muted;
  if (quietly) muted.emplace(STDERR_FILENO);
  wipe_stack();
  leaked_bytes = 0;
  return __lsan_do_recoverable_leak_check() == 0 ? 0 : 1 + leaked_bytes;
}

std::vector<std::string> heap_check_variables() {
  // glibc's checking allocator cannot take the place of any other.
  Dl_info allocator{};
  if (::dladdr(::dlsym(RTLD_DEFAULT, "malloc"), &allocator) == 0 ||
      !absl::StrContains(allocator.dli_fname, "/libc.so"))
    return {};
  return {"MALLOC_CHECK_=3", "LD_PRELOAD=libc_malloc_debug.so.0"};
}

void check_heap() {
  if (checks_heap()) ::malloc_trim(0);
}

std::vector<std::string> sanitizers() {
  std::vector<std::string> names;
  if (__asan_init != nullptr) names.emplace_back("address");
  if (__tsan_flush_memory != nullptr) names.emplace_back("thread");
  if (__msan_init != nullptr) names.emplace_back("memory");
  if (__ubsan_handle_add_overflow != nullptr) names.emplace_back("undefined");
  if (checks_leaks()) names.emplace_back("leak");
  if (checks_heap()) names.emplace_back("heap");
  return names;
}

}  // namespace lawful::detail::platform
