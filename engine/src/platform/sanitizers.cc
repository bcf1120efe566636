// What the sanitizers have found. hooks.cc is told of it first.
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "system.h"

namespace lawful::detail::platform {

#define LAWFUL_OF_SANITIZER(name, ...) \
  LAWFUL_DETAIL_IF_LINKED(name, "__" #name, "__" #name, __VA_ARGS__)
LAWFUL_OF_SANITIZER(asan_init, void())
LAWFUL_OF_SANITIZER(tsan_flush_memory, void())  // `lawful::threads` has the better-known ones too.
LAWFUL_OF_SANITIZER(msan_init, void())
LAWFUL_OF_SANITIZER(ubsan_handle_add_overflow, void())
LAWFUL_OF_SANITIZER(ubsan_get_current_report_data,
                    void(const char** kind, const char** message, const char** file, unsigned* line,
                         unsigned* column, char** address))
LAWFUL_OF_SANITIZER(lsan_do_recoverable_leak_check, int())
LAWFUL_OF_SANITIZER(sanitizer_set_report_path, void(const char* path))

namespace {

SanitizerReport own_report;
std::atomic<std::uint64_t> reports_when_armed = 0;

std::mutex& places_mutex() {
  static auto& mutex = *new std::mutex;
  return mutex;
}

std::vector<ReportedPlace>& reported_places() {
  static auto& places = *new std::vector<ReportedPlace>;
  return places;
}

bool checks_leaks() {
  static const bool checks = [] {
    const auto turns_off = [](const char* variable) {
      const char* options = std::getenv(variable);
      return options != nullptr && (absl::StrContains(options, "detect_leaks=0") ||
                                    absl::StrContains(options, "detect_leaks=false"));
    };
    // Under a tracer, a check would end the process.
    return lsan_do_recoverable_leak_check() != nullptr && !turns_off("ASAN_OPTIONS") &&
           !turns_off("LSAN_OPTIONS") && tracer().empty();
  }();
  return checks;
}

bool checks_heap() {
  static const bool checks = std::getenv("MALLOC_CHECK_") != nullptr;
  return checks;
}

// A pointer that a finished call has left on the stack would hide its leak.
LAWFUL_DETAIL_NEVER_INLINE LAWFUL_DETAIL_UNSANITIZED void wipe_stack() {
  volatile std::uint64_t unused[1U << 12U];
  for (volatile std::uint64_t& word : unused) word = 0;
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
  if (sanitizer_set_report_path() != nullptr) sanitizer_set_report_path()("stderr");
}

void remember_undefined_behaviour() {
  const char* kind = nullptr;
  const char* message = nullptr;
  char* address = nullptr;
  ReportedPlace place{};
  ubsan_get_current_report_data()(&kind, &message, &place.file, &place.line, &place.column,
                                  &address);
  const std::lock_guard lock(places_mutex());
  reported_places().push_back(place);
  if (report_in_hand->headline[0] == '\0' && message[0] != '\0') {
    std::snprintf(report_in_hand->headline, sizeof report_in_hand->headline,
                  "%s:%u:%u: runtime error: %c%s", place.file, place.line, place.column,
                  absl::ascii_tolower(static_cast<unsigned char>(message[0])), message + 1);
  }
  has_lasting_report = has_lasting_report || !can_restore_places;
  ++sanitizer_reports;
}

void rearm_sanitizers() {
  if (reports_when_armed.load(std::memory_order_relaxed) == sanitizer_reports) return;
  const std::lock_guard lock(places_mutex());
  reports_when_armed = sanitizer_reports.load();
  if (!reported_places().empty()) restore_places(reported_places());
  reported_places().clear();
  *report_in_hand = {};
}

bool sanitizers_hold_back() { return has_lasting_report; }

std::uint64_t measure_leaks(bool quietly) {
  if (!checks_leaks()) return 0;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  std::optional<Muted> muted;
  if (quietly) muted.emplace(2);
  wipe_stack();
  leaked_bytes = 0;
  return lsan_do_recoverable_leak_check()() == 0 ? 0 : 1 + leaked_bytes;
}

void check_heap() {
  if (checks_heap()) walk_heap();
}

std::vector<std::string> sanitizers() {
  std::vector<std::string> names;
  if (asan_init() != nullptr) names.emplace_back("address");
  if (tsan_flush_memory() != nullptr) names.emplace_back("thread");
  if (msan_init() != nullptr) names.emplace_back("memory");
  if (ubsan_handle_add_overflow() != nullptr) names.emplace_back("undefined");
  if (checks_leaks()) names.emplace_back("leak");
  if (checks_heap()) names.emplace_back("heap");
  return names;
}

}  // namespace lawful::detail::platform
