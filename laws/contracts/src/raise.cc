// What becomes of a violation: it is thrown, handled, or handed to a caller of `attempt`.
#include "raise.h"

#include <atomic>
#include <cstdio>
#include <memory>
#include <utility>

#include "lawful/contracts/attempt.h"
#include "lawful/contracts/watch.h"

#ifndef _WIN32
#include <unwind.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" _Unwind_Reason_Code __gxx_personality_v0(int, _Unwind_Action, _Unwind_Exception_Class,
                                                    _Unwind_Exception*, _Unwind_Context*);
#endif

namespace lawful {
namespace detail {
namespace {

std::atomic<ViolationHandler> handler = nullptr;

struct Recovery {
  std::uintptr_t frame;
  std::optional<Violation> first{};
};
thread_local Recovery* recovery = nullptr;

#ifdef _WIN32
// Frames cannot be asked there. Ending the program is safer than going on past a violation.
bool can_throw_to(const Recovery& /*target*/) { return true; }
#else
// Whether an exception would get from here to `attempt`. It asks each frame on the way about one of
// no known type, which only `noexcept` and `catch (...)` would stop.
bool can_throw_to(const Recovery& target) {
  struct Search {
    std::uintptr_t end;
    bool is_stopped = false;
  } search{target.frame};
  const auto visit = [](_Unwind_Context* frame, void* data) {
    Search& own = *static_cast<Search*>(data);
    if (_Unwind_GetCFA(frame) > own.end) return _URC_END_OF_STACK;
    _Unwind_Exception foreign{};
    own.is_stopped =
        _Unwind_GetLanguageSpecificData(frame) != nullptr &&
        __gxx_personality_v0(1, _UA_SEARCH_PHASE, 0, &foreign, frame) == _URC_HANDLER_FOUND;
    return own.is_stopped ? _URC_END_OF_STACK : _URC_NO_REASON;
  };
  _Unwind_Backtrace(visit, &search);
  return !search.is_stopped;
}
#endif

}  // namespace

constinit thread_local std::uint64_t violations_thrown = 0;
constinit thread_local bool is_unwinding = false;

void raise(const Site& site, Violation* violation) {
  const std::unique_ptr<Violation> owned(violation);
  const Watch* watch = Watch::current();
  const auto purpose = watch == nullptr ? Watch::Purpose::check : watch->purpose;
  const bool refused = watch != nullptr && watch->is_own(site) && !owned->cause();
  if (refused && (purpose == Watch::Purpose::probe || purpose == Watch::Purpose::survey)) {
    ++violations_thrown;
    throw Refusal{};
  }
  // A refusal that its caller asked to hear of is no bug. Any other violation falsifies a law.
  if (purpose != Watch::Purpose::recover || !refused) announce(*owned);
  if (recovery != nullptr && !recovery->first) recovery->first = *owned;
  const ViolationHandler installed = handler;
  if (!is_unwinding && (installed == nullptr || (recovery != nullptr && can_throw_to(*recovery)))) {
    ++violations_thrown;
    throw *owned;
  }
  const Suspension suspension;
  if (installed != nullptr) {
    installed(*owned);
  } else if (recovery == nullptr && !std::atomic_ref(under_test)) {
    std::fprintf(stderr, "After an exception, the %s\n", owned->what());
  }
}

LAWFUL_DETAIL_NEVER_INLINE std::optional<Violation> recover(void (*call)(void*), void* data) {
  static const Subject any_function;
  std::optional<Watch> watch;
  if (std::atomic_ref(under_test)) watch.emplace(any_function, Watch::Purpose::recover);
  Recovery own{reinterpret_cast<std::uintptr_t>(LAWFUL_DETAIL_FRAME)};
  struct Scope {
    ~Scope() { recovery = outer; }
    Recovery* outer;
  } const scope{std::exchange(recovery, &own)};
  try {
    call(data);
  } catch (const Violation& violation) {
    if (!own.first) own.first = violation;
  } catch (const std::exception&) {
    // It may have left an object broken, which is the greater news.
    if (!own.first) throw;
  }
  return own.first;
}

}  // namespace detail

ViolationHandler set_violation_handler(ViolationHandler handler) {
  return detail::handler.exchange(handler);
}

}  // namespace lawful
