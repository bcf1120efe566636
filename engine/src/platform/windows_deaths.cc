// Gives a dying process one last act, and names the ways to die.
#include <absl/strings/str_cat.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "win32.h"

namespace lawful::detail::platform {
namespace {

// The C library has no signals for these.
constexpr int stack_overflow = 101;
constexpr int other_exception = 102;

constexpr DWORD failed_fast = 0xC0000409;  // As `abort` does in the Universal C Runtime.

std::mutex& watch_mutex() {
  static auto& mutex = *new std::mutex;
  return mutex;
}

void* exception_handler = nullptr;
LPTOP_LEVEL_EXCEPTION_FILTER programs_filter = nullptr;
void (*programs_abort_handler)(int) = SIG_DFL;

LONG WINAPI on_exception(EXCEPTION_POINTERS* exception) {
  const DWORD code = exception->ExceptionRecord->ExceptionCode;
  const int signal = signal_for(code);
  if (signal == stack_overflow) {
    ULONG spare_stack = 0;
    if (::SetThreadStackGuarantee(&spare_stack) && spare_stack > 0) notice_death(signal);
    // With no stack for the system's own handlers, only this thread might end.
    exit_bare(static_cast<int>(code));
  }
  if (signal != 0 && signal != other_exception) notice_death(signal);
  return EXCEPTION_CONTINUE_SEARCH;
}

// Left to itself, the system may start a debugger for each crash.
LONG WINAPI on_unhandled(EXCEPTION_POINTERS* exception) {
  if (programs_filter != nullptr && programs_filter(exception) == EXCEPTION_CONTINUE_EXECUTION)
    return EXCEPTION_CONTINUE_EXECUTION;
  exit_bare(static_cast<int>(exception->ExceptionRecord->ExceptionCode));
}

void on_abort(int signal) {
  constexpr int code_of_abort = 3;
  notice_death(signal);
  if (programs_abort_handler != SIG_DFL && programs_abort_handler != SIG_IGN)
    programs_abort_handler(signal);
  std::fflush(stderr);  // To a pipe, it has a buffer.
  exit_bare(code_of_abort);
}

}  // namespace

int signal_for(DWORD code) {
  switch (code) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_IN_PAGE_ERROR: return SIGSEGV;
    case EXCEPTION_STACK_OVERFLOW: return stack_overflow;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW: return SIGFPE;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_PRIV_INSTRUCTION: return SIGILL;
    case CONTROL_C_EXIT: return SIGINT;
    case failed_fast: return SIGABRT;
    default: return code >> 16U == 0xC000 || code == EXCEPTION_BREAKPOINT ? other_exception : 0;
  }
}

std::string Ending::text() const {
  switch (signal) {
    case 0: return "exit with code " + std::to_string(code);
    case SIGSEGV: return "SIGSEGV (an access violation)";
    case SIGABRT: return "SIGABRT (abort)";
    case SIGFPE: return "SIGFPE (an arithmetic fault)";
    case SIGILL: return "SIGILL (an illegal instruction)";
    case SIGINT: return "Ctrl-C";
    case stack_overflow: return "a stack overflow";
    default: return absl::StrCat("exception 0x", absl::Hex(static_cast<DWORD>(code)));
  }
}

bool Ending::may_be_from_heap() const { return signal != 0 && signal != SIGINT; }

void end_as(const Ending& ending) {
  flush_output();
  exit_bare(ending.code);
}

DeathWatch::DeathWatch(void (*last_act)(int cause)) {
  cover_thread();
  const std::lock_guard lock(watch_mutex());
  [[maybe_unused]] static const int once = std::atexit([] {
    if (notice_death(by_exit) && startup().role == "worker") keep_from_files();
  });
  if (!begin_watch(last_act)) return;
  exception_handler = ::AddVectoredExceptionHandler(0, on_exception);
  programs_filter = ::SetUnhandledExceptionFilter(on_unhandled);
  programs_abort_handler = std::signal(SIGABRT, on_abort);
}

DeathWatch::~DeathWatch() {
  const std::lock_guard lock(watch_mutex());
  if (!end_watch()) return;
  ::RemoveVectoredExceptionHandler(exception_handler);
  if (const auto current = ::SetUnhandledExceptionFilter(programs_filter); current != on_unhandled)
    ::SetUnhandledExceptionFilter(current);
  if (const auto current = std::signal(SIGABRT, programs_abort_handler); current != on_abort)
    std::signal(SIGABRT, current);
}

// Before `main` there are none.
void note_first_handlers() {}

std::shared_ptr<void> use_first_handlers() {
  if (is_watching_deaths()) return nullptr;
  return {nullptr, [of_abort = std::signal(SIGABRT, SIG_DFL),
                    filter = ::SetUnhandledExceptionFilter(nullptr)](void* /*nothing*/) {
            std::signal(SIGABRT, of_abort);
            ::SetUnhandledExceptionFilter(filter);
          }};
}

void DeathWatch::cover_thread() {
  ULONG spare_stack = 1U << 16U;
  ::SetThreadStackGuarantee(&spare_stack);
}

}  // namespace lawful::detail::platform
