#include "lawful/body.h"

#include <xxhash.h>

#include <algorithm>
#include <exception>

#include "lawful/detail/running.h"

namespace lawful {
namespace detail {
namespace {

Running& in_body(const char* function) {
  Running* running = Running::current();
  if (running != nullptr && running->in_body && !running->generating) [[likely]]
    return *running;
  const std::string message =
      std::string("lawful::") + function +
      (running == nullptr ? " was called outside a case; call it in a law's body, on the thread "
                            "that runs the body."
                          : " was called in a generator; use bind or filter there.");
  fail_case({.kind = Fault::Kind::misuse, .message = message});
  throw Misuse(message);
}

// Four bytes in a token.
[[gnu::flatten]] std::uint64_t key_of(std::string_view name) {
  return XXH3_64bits(name.data(), name.size()) >> 36U;
}

}  // namespace

Drawing::Drawing(std::string_view name)
    : running_(in_body("draw")),
      source_(*running_.source),
      shows_(running_.describes),
      node_(source_, key_of(name)) {}
Drawing::~Drawing() = default;

Drawing::Generating::Generating(Running& running) : running(running) { running.generating = true; }
Drawing::Generating::~Generating() { running.generating = false; }

void Drawing::blame() { running_.record_exception(Fault::Kind::generator); }

void Drawing::show(std::string_view name, std::string text) {
  running_.shown.values.push_back({std::string(name), std::move(text)});
  running_.changed();
}

std::string NotePart::text() const { return text_ ? std::string(*text_) : value_.text(); }

void add_note(std::initializer_list<NotePart> parts) {
  if (!is_described()) return;
  Running* running = Running::current();
  std::string& line = running->shown.notes.emplace_back();
  for (const NotePart& part : parts) line += part.text();
  running->changed();
}

void abandon(const std::source_location& place) {
  // A generator's function may state a precondition too.
  Running* running = Running::current();
  (running != nullptr ? *running : in_body("assume")).discard({"assume", place});
  throw Discard{};
}

void fail_assertion(const char* expression, const std::string& values,
                    const std::source_location& place) {
  const Failure failure(expression,
                        std::string("LAWFUL_ASSERT(") + expression + ") failed" +
                            (values.empty() ? "" : "\n" + values),
                        place);
  const bool unwinding = Running::current() != nullptr && std::uncaught_exceptions() > 0;
  if (announce(failure) && !unwinding) throw failure;
}

bool run_part(FunctionRef<void()> part) {
  Running& running = in_body("run_part");
  try {
    part();
  } catch (...) {
    running.record_exception(Fault::Kind::exception);
  }
  return running.is_clean();
}

bool is_described() {
  const Running* running = Running::current();
  return running != nullptr && running->describes;
}

bool case_is_clean() {
  const Running* running = Running::current();
  return running == nullptr || running->is_clean();
}

}  // namespace detail

void discard(std::source_location place) { detail::in_body("discard").discard({"discard", place}); }

void label(std::string_view name, bool applies) {
  detail::Running* running = applies ? detail::Running::current() : nullptr;
  if (running == nullptr) return;
  const std::size_t number = running->label_number(name);
  if (std::ranges::find(running->labels, number) == running->labels.end())
    running->labels.push_back(number);
}

}  // namespace lawful
