// What a law's body can call.
//
//   lawful::law("lookup finds what was put", [](std::vector<int> keys) {
//     lawful::assume(!keys.empty());
//     const int key = lawful::draw("key", gen::element(keys));
//     lawful::label("long", keys.size() > 10);
//     LAWFUL_ASSERT(index_of(keys).find(key) != nullptr);
//   });
#pragma once

#include <initializer_list>
#include <source_location>
#include <string>
#include <string_view>

#include "lawful/detail/conjunction.h"
#include "lawful/detail/unscheduled.h"
#include "lawful/failure.h"
#include "lawful/generator.h"
#include "lawful/show.h"

namespace lawful {
namespace detail {

class CaseContext;

// One draw in the calling thread's case.
class Drawing {
 public:
  // The threads of a body take turns to draw. A state machine's steps are one long draw, which
  // takes no turn, so that the threads of a step can.
  explicit Drawing(std::string_view name, bool takes_turn = true);
  Drawing(const Drawing&) = delete;
  ~Drawing();

  Source& source() const { return *turn_.source; }

  // Runs a generator, which takes the blame for what it throws.
  template <class T>
  T generate(const Gen<T>& gen) {
    const Generating generating(*turn_.generating);
    for (;;) {
      try {
        return gen.generate(*turn_.source);
      } catch (...) {
        if (!tries_again()) throw;
      }
    }
  }

  // Whether the case is being described for a report, as a passing one is not.
  bool shows() const { return turn_.shows; }
  // Returns the place of the value in the case's text.
  std::size_t show(std::string_view name, Printed text);
  // The text of the value that has just been generated.
  Printed text_of(Showable value, const void* type) const;
  // The value that has been drawn may be wanted for that, or to tell the case from others.
  bool wants_value() const { return turn_.shows || turn_.counts; }
  void take(std::string_view name, Showable value, const void* type);

 private:
  struct Spare;
  // The use of the case's source. A thread whose case is lost, as it is discarded or cannot be told
  // from others, gets a spare source: it needs some value to go on with.
  struct Turn {
    explicit Turn(bool takes_turn);
    ~Turn();
    void take_spare();

    CaseContext* context;
    Source* source = nullptr;
    bool* generating = &generating_spare;
    Spare* spare = nullptr;  // Owned.
    std::uint64_t spares = 0;
    bool generating_spare = false;
    bool shows = false;
    bool counts = false;
    bool taken = false;
  };
  struct Generating {
    explicit Generating(bool& to_set) : flag(to_set) { flag = true; }
    ~Generating() { flag = false; }
    bool& flag;
  };
  bool tries_again();

  Unscheduled unscheduled_;
  Turn turn_;
  Source::Draw node_;
};

// One part of a note: text as it is, or any other value as `show` prints it.
class NotePart {
 public:
  template <class T>
  NotePart(const T& part) : value_(part) {
    if constexpr (std::is_convertible_v<const T&, std::string_view>) text_ = part;
  }
  std::string text() const;

 private:
  Showable value_;
  std::optional<std::string_view> text_;
};

void add_note(std::initializer_list<NotePart> parts);
void abandon(const std::source_location& place);
void fail_assertion(const char* expression, const std::string& values,
                    const std::source_location& place);

struct Assertion {
  template <class Condition>
  void operator()(const Condition& condition) const {
    if (!static_cast<bool>(condition)) [[unlikely]]
      fail_assertion(expression, explain(condition), place);
  }

  const char* expression;
  std::source_location place;
};

// Runs a part of a body and records what it throws. Says whether the case may go on.
bool run_part(FunctionRef<void()> part);
bool case_is_clean();
bool is_described();

}  // namespace detail

// Generates a value in the middle of a body. It shrinks and replays as an argument does.
template <class T>
T draw(std::string_view name, const Gen<T>& gen) {
  detail::Drawing drawing(name);
  T value = drawing.generate(gen);
  if (drawing.wants_value()) drawing.take(name, value, &detail::type_tag<T>);
  return value;
}

// Discards the case unless `condition` holds. On a thread that the body started, it records that
// and returns, as an exception would end the process.
inline void assume(bool condition, std::source_location place = std::source_location::current()) {
  if (!condition) detail::abandon(place);
}

// Discards the case with no exception, which is far quicker. Return straight after it.
void discard(std::source_location place = std::source_location::current());

// Adds a line to the report of a failing case: note("parsed as ", tree). A passing case formats
// nothing.
template <class... Parts>
void note(const Parts&... parts) {
  detail::add_note({detail::NotePart(parts)...});
}

// Counts this case under `name` if `applies`, once however often it is called. A pass says so
// if it never applied.
void label(std::string_view name, bool applies = true);

// Steers the search toward cases with a higher `score`, and reports the best. Each name is steered
// by itself, and of several calls in a case the highest counts.
void target(double score, std::string_view name = "");

}  // namespace lawful

// Falsifies the law, and shows both sides of a comparison. On a thread that the body started, it
// records the failure and returns, as an exception would end the process.
#define LAWFUL_ASSERT(...)                                                              \
  do {                                                                                  \
    LAWFUL_DETAIL_JUDGE(                                                                \
        (::lawful::detail::Assertion{#__VA_ARGS__, ::std::source_location::current()}), \
        #__VA_ARGS__, __VA_ARGS__)                                                      \
  } while (false)
