#include "lawful/body.h"

#include <xxhash.h>

#include <cmath>
#include <exception>
#include <thread>

#include "lawful/detail/case_context.h"
#include "lawful/detail/narrator.h"
#include "lawful/detail/random_chooser.h"

namespace lawful {
namespace detail {
namespace {

[[noreturn]] void refuse(const char* function, const char* fault) {
  const std::string message = std::string("lawful::") + function + " was called " + fault;
  fail_case({.kind = Fault::Kind::misuse, .message = message});
  throw Misuse(message);
}

constexpr const char* in_generator = "in a generator; use bind or filter there.";
constexpr const char* outside = "outside a case; call it in a law's body.";

// The case of a thread that a body started, or nothing if it cannot be told from others.
LAWFUL_DETAIL_NEVER_INLINE CaseContext* case_of_other_thread(const char* function) {
  const Fault unclear{.kind = Fault::Kind::misuse,
                      .message = std::string("lawful::") + function +
                                 " was called on another thread than the body's while the program "
                                 "ran several laws at once; run them one at a time."};
  CaseContext* found = nullptr;
  if (!CaseContext::reach([&](CaseContext& context) { found = &context; }, &unclear))
    refuse(function, outside);
  return found;
}

// Its address stands for the calling thread.
LAWFUL_DETAIL_FAST_THREAD_LOCAL thread_local const char this_thread = 0;

// False if the turn does not come, as when a generator waits for a thread that draws.
LAWFUL_DETAIL_NEVER_INLINE bool wait_for_turn(std::atomic<const void*>& drawer) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  for (const void* holder = nullptr; !drawer.compare_exchange_strong(holder, &this_thread);
       holder = nullptr) {
    if (holder == &this_thread || std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::yield();
  }
  return true;
}

}  // namespace

struct Drawing::Spare {
  RandomChooser chooser;
  Source source{chooser, nullptr};
};

// Four bytes in a token.
LAWFUL_DETAIL_FLATTEN std::uint64_t key_of_draw(std::string_view name) {
  return XXH3_64bits(name.data(), name.size()) >> 36U;
}

LAWFUL_DETAIL_ALWAYS_INLINE inline Drawing::Turn::Turn(bool takes_turn)
    : context(CaseContext::own()) {
  if (context == nullptr && (context = case_of_other_thread("draw")) == nullptr) {
    take_spare();
    return;
  }
  const void* nobody = nullptr;
  if (takes_turn && !context->drawer_.compare_exchange_strong(nobody, &this_thread) &&
      !wait_for_turn(context->drawer_)) [[unlikely]] {
    refuse("draw", in_generator);
  }
  if (!context->is_in_body()) [[unlikely]] {
    if (takes_turn) context->drawer_ = nullptr;
    refuse("draw", context->source == nullptr ? outside : in_generator);
  }
  taken = takes_turn;
  source = context->source;
  generating = &context->generating_;
  shows = context->is_described();
  counts = context->takes_fingerprints_;
  if (counts && !takes_turn) context->fingerprint_.reset();
}

LAWFUL_DETAIL_ALWAYS_INLINE inline Drawing::Turn::~Turn() {
  if (taken) context->drawer_.store(nullptr, std::memory_order_release);
  delete spare;
}

void Drawing::Turn::take_spare() {
  if (spare == nullptr) spare = new Spare;
  spare->chooser.start(0, spares++);
  source = &spare->source;
  shows = counts = false;
}

Drawing::Drawing(std::string_view name, bool takes_turn)
    : turn_(takes_turn), node_(*turn_.source, key_of_draw(name)) {
  if (turn_.shows) turn_.source->narrator->latest = {};
}
Drawing::~Drawing() = default;

bool Drawing::tries_again() {
  constexpr std::uint64_t most_spares = 1000;
  if (turn_.context == CaseContext::own() && turn_.context != nullptr) {
    turn_.context->fail_by_exception(Fault::Kind::generator);
    return false;
  }
  const bool gave_up = is_discard_thrown();
  if (turn_.spare == nullptr && gave_up) turn_.context->discard(turn_.source->rejection());
  if (turn_.spare == nullptr && !gave_up) turn_.context->fail_by_exception(Fault::Kind::generator);
  if (turn_.spares == most_spares) return false;
  turn_.take_spare();
  return true;
}

Printed Drawing::text_of(Showable value, const void* type) const {
  return turn_.source->narrator->explain(value, type, whole);
}

std::size_t Drawing::show(std::string_view name, Printed text) {
  return turn_.context->add_value(name, std::move(text));
}

void Drawing::take(std::string_view name, Showable value, const void* type) {
  if (turn_.counts) turn_.context->add_to_fingerprint(value, key_of_draw(name));
  if (turn_.shows) show(name, text_of(value, type));
}

std::string NotePart::text() const { return text_ ? std::string(*text_) : value_.text(); }

void add_note(std::initializer_list<NotePart> parts) {
  const Unscheduled unscheduled;
  // A printer is the user's code, so it must not run while the case is being looked for.
  if (!is_described()) return;
  std::string line;
  for (const NotePart& part : parts) line += part.text();
  CaseContext::reach([&](CaseContext& context) { context.add_note(std::move(line)); }, nullptr);
}

void abandon(const std::source_location& place) {
  // A generator's function may state a precondition too.
  CaseContext* own = CaseContext::own();
  if (CaseContext* context = own != nullptr ? own : case_of_other_thread("assume"))
    context->discard({"assume", place});
  if (own != nullptr) throw Discard{};
}

void fail_assertion(const char* expression, const std::string& values,
                    const std::source_location& place) {
  const Failure failure(expression,
                        std::string("LAWFUL_ASSERT(") + expression + ") failed" +
                            (values.empty() ? "" : "\n" + values),
                        place);
  const bool unwinding = CaseContext::own() != nullptr && std::uncaught_exceptions() > 0;
  if (announce(failure) && !unwinding) throw failure;
}

bool run_part(FunctionRef<void()> part) {
  CaseContext& context = *CaseContext::own();
  try {
    part();
  } catch (...) {
    context.fail_by_exception(Fault::Kind::exception);
  }
  return context.is_clean();
}

bool is_described() {
  if (const CaseContext* own = CaseContext::own()) return own->is_described();
  bool described = false;
  CaseContext::reach([&](CaseContext& context) { described = context.is_described(); }, nullptr);
  return described;
}

bool case_is_clean() {
  const CaseContext* context = CaseContext::own();
  return context == nullptr || context->is_clean();
}

}  // namespace detail

void discard(std::source_location place) {
  using namespace detail;
  CaseContext* context = CaseContext::own();
  if (context != nullptr && !context->is_in_body()) refuse("discard", in_generator);
  if (context == nullptr) context = case_of_other_thread("discard");
  if (context != nullptr) context->discard({"discard", place});
}

void target(double score, std::string_view name) {
  using namespace detail;
  if (std::isnan(score)) refuse("target", "with NaN, which is no higher or lower than any score.");
  if (!CaseContext::reach([&](CaseContext& context) { context.score(name, score); }, nullptr))
    refuse("target", outside);
}

void label(std::string_view name, bool applies) {
  using detail::CaseContext;
  const detail::Unscheduled unscheduled;
  if (CaseContext* own = CaseContext::own()) return own->label(name, applies);
  CaseContext::reach([&](CaseContext& context) { context.label(name, applies); }, nullptr);
}

}  // namespace lawful
