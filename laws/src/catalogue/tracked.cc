#include "lawful/tracked.h"

#include <ostream>
#include <utility>

#include "lawful/detail/case_context.h"
#include "lawful/failure.h"

namespace lawful {
namespace {

thread_local std::int64_t alive = 0;
thread_local unsigned copies_until_throw = 0;

// It is called from destructors and moves, so it cannot throw.
void complain(const char* label, const std::string& message) {
  if (detail::fail_case({.label = label, .message = message})) return;
  std::fprintf(stderr, "%s\n", message.c_str());
  std::abort();
}

void count_copy() {
  if (copies_until_throw > 0 && --copies_until_throw == 0) throw Tracked::CopyFailed();
}

class LeakChecked final : public detail::Body {
 public:
  explicit LeakChecked(std::shared_ptr<const Body> body) : body_(std::move(body)) {}

  // The arguments are made and destroyed in here too.
  bool run(detail::Call& call) const override {
    const std::int64_t before = alive;
    const bool holds = body_->run(call);
    if (alive > before && holds)
      complain("leak", "A Tracked was never destroyed (" + show(alive - before) + " in all).");
    if (alive < before && holds)
      complain("destroyed twice", "More Tracked were destroyed than were made.");
    return holds;
  }

 private:
  std::shared_ptr<const Body> body_;
};

}  // namespace

const char* Tracked::CopyFailed::what() const noexcept { return "the chosen copy of a Tracked"; }

Tracked::Tracked(int value) : value_(value) { ++alive; }

Tracked::Tracked(const Tracked& other) : value_(other.read("copied")) {
  count_copy();
  ++alive;
}

Tracked::Tracked(Tracked&& other) noexcept : Tracked(0) { *this = std::move(other); }

// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it holds nothing that could be lost.
Tracked& Tracked::operator=(const Tracked& other) {
  const int value = other.read("copied");
  count_copy();
  if (is_alive("assigned to")) value_ = value, state_ = State::whole;
  return *this;
}

// One that has been moved from may be moved on, as swaps and shifts do. A move into itself loses
// the value, as it does for a string.
Tracked& Tracked::operator=(Tracked&& other) noexcept {
  if (!other.is_alive("moved from") || !is_alive("assigned to")) return *this;
  value_ = other.value_;
  state_ = other.state_;
  other.state_ = State::moved_from;
  return *this;
}

Tracked::~Tracked() {
  if (!is_alive("destroyed")) return;
  --alive;
  // A compiler may drop a plain store to an object that is ending.
  *const_cast<volatile State*>(&state_) = State::destroyed;
}

int Tracked::value() const { return read("read"); }

bool Tracked::is_alive(const char* use) const {
  if (self_ == this && (state_ == State::whole || state_ == State::moved_from)) [[likely]]
    return true;
  const char* when = state_ == State::destroyed ? " after it had been destroyed."
                     : state_ == State::whole || state_ == State::moved_from
                         ? " after its bytes had been copied, with no constructor."
                         : " where none is alive.";
  complain("lifetime", std::string("A Tracked was ") + use + when);
  return false;
}

int Tracked::read(const char* use) const {
  if (!is_alive(use)) return 0;
  if (state_ == State::moved_from)
    complain("use after a move",
             std::string("A Tracked was ") + use + " after it had been moved from.");
  return value_;
}

void PrintTo(const Tracked& tracked, std::ostream* out) {
  if (tracked.self_ == &tracked && tracked.state_ == Tracked::State::whole) {
    *out << "Tracked(" << tracked.value_ << ")";
  } else {
    *out << (tracked.state_ == Tracked::State::moved_from ? "/* moved from */" : "/* not alive */");
  }
}

Gen<Tracked> Arbitrary<Tracked>::generator() {
  return gen::any<int>().map([](int value) { return Tracked(value); });
}

unsigned detail::throw_from_copy(unsigned nth) { return std::exchange(copies_until_throw, nth); }

Law detail::without_leaks(const Law& law) {
  Definition definition = law.definition();
  if (definition.body) definition.body = std::make_shared<LeakChecked>(definition.body);
  return Law(std::move(definition));
}

}  // namespace lawful
