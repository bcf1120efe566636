// A container type, as the compiled part of the catalogue sees it. The header only says which calls
// the type has, and what each means. The model and every check are in the library, compiled once.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lawful/suite.h"

namespace lawful::detail::catalogue {

// A part of an element: all of it, or a map's key or value. The model keeps a copy of it, or, if it
// cannot be copied and compared, its text.
struct PartType {
  bool is_copied;
  void* (*keep)(const void* part);
  void (*drop)(void* kept);
  bool (*matches)(const void* kept, const void* part);
  std::string (*text)(const void* kept);
  bool (*equal)(const void* a, const void* b) = nullptr;  // Its own ==, and <, if it has them.
  bool (*less)(const void* a, const void* b) = nullptr;
};

// An element where it is. These point to a temporary, unless there is an `address`.
struct Seen {
  const void* first = nullptr;
  const void* second = nullptr;
  const void* address = nullptr;
};

// A generated element, which a call may use up.
struct Element {
  std::shared_ptr<void> value;
  Seen seen;
  Showable shown;
};

void PrintTo(const Element& element, std::ostream* out);

// What a call means.
struct Effect {
  enum Verb : std::uint8_t {
    // Of any container. The call of `holds` returns true, and changes nothing.
    holds,
    erase,
    clear,
    assign,
    build,
    reserve,
    remove,
    copy,
    copy_assign,
    move,
    move_assign,
    swap_freely,
    swap,
    equal,
    not_equal,
    less,
    less_or_equal,
    greater,
    greater_or_equal,
    three_way,
    // Of a sequence.
    insert,
    read,
    read_past_end,
    write,
    resize,
    fill,
    splice,
    unique,
    sort,
    reverse,
    merge_sorted,
    // Of a set or a map.
    add,
    try_add,
    put,
    index,
    at_key,
    erase_key,
    extract_key,
    transfer,
    merge,
    count,
    find,
    lower_bound,
    upper_bound,
    equal_range,
  };
  enum Where : std::uint8_t { nowhere, front, back, at, after, range };
  enum What : std::uint8_t {
    nothing,
    one,
    own,
    own_value,
    copies,
    own_copies,
    several,
    listed,
    blank,
    blanks
  };

  Verb verb;
  Where where = nowhere;
  What what = nothing;
};

// The lengths of the braced lists that calls are given.
inline constexpr std::size_t list_lengths[] = {1, 2, 9};

struct Operands {
  void* container = nullptr;
  void* other = nullptr;
  std::size_t position = 0;
  std::size_t end = 0;
  std::size_t own = 0;  // The place of an element of the container's own, to be given back to it.
  std::size_t count = 0;
  void* element = nullptr;
  std::span<Element> elements{};
};

// What a call returned. A part that it did not return is empty.
struct Reply {
  static constexpr std::size_t outside = ~std::size_t{0};

  std::optional<std::size_t> position{};  // Of an iterator, or `outside`.
  std::optional<std::size_t> end{};
  std::optional<std::size_t> number{};
  std::optional<bool> flag{};
  std::function<void(Seen)> take_element{};  // Set if an element or a map's value is expected.
  std::function<void(Seen)> take_lent{};     // Each argument that the call could have moved from.
  void* made = nullptr;                      // A new container.
};

// One overload, with one choice of arguments.
struct Form {
  const char* source;
  Effect effect;
  void (*call)(const Operands& operands, Reply& reply);
};

// The forms of one operation, which share a law.
struct Family {
  // What the type has under the operation's name, even if no form fits it.
  enum Member : std::uint8_t { none, unknown, public_function };

  const char* name;
  Member member;
  bool is_left_out = false;
  std::vector<Form> forms{};
};

enum class Stability : std::uint8_t { none, at_ends, always };

struct ContainerType {
  const char* kind = nullptr;
  PartType first{};
  std::optional<PartType> second{};
  bool is_keyed = false;
  bool is_sorted = false;
  bool keeps_duplicates = false;
  bool holds_tracked = false;
  bool is_exception_safe = true;
  bool is_regular = false;  // Its elements allow every form.
  bool is_made_by_user = false;
  bool grows_in_place = false;  // Its elements stay put while there is capacity.
  bool fills_up = false;        // It holds no more than its capacity.
  Stability stability = Stability::none;
  std::size_t most = 0;
  std::size_t bytes = 0;  // Of the object itself.
  std::vector<std::string> without{};

  // Those that the type does not allow are null.
  std::function<void*()> make_empty{};
  void* (*make_from)(std::span<Element> elements) = nullptr;
  void (*append)(void* container, void* element) = nullptr;
  void (*overwrite)(void* container, std::span<Element> elements) = nullptr;  // For a fixed size.
  void (*destroy)(void* container) = nullptr;
  void (*visit)(const void* container, FunctionRef<bool(Seen)> go_on) = nullptr;
  std::size_t (*size)(const void* container) = nullptr;
  bool (*empty)(const void* container) = nullptr;
  std::size_t (*capacity)(const void* container) = nullptr;
  std::size_t (*bucket_count)(const void* container) = nullptr;
  std::size_t (*max_size)(const void* container) = nullptr;
  // Whether one key goes before another, or, if it is not sorted, whether they are the same.
  bool (*relates)(const void* container, const void* a, const void* b) = nullptr;
  bool (*finds)(const void* container, const void* key) = nullptr;
  Element (*blank)() = nullptr;
  Element (*clone)(const void* first, const void* second) = nullptr;
  void (*set_key)(void* element, const void* key) = nullptr;

  std::vector<Family> families{};
};

// The body of one law. `element` and `contents` are its own to use up.
using Claim =
    std::function<void(std::vector<Element>& contents, std::size_t position, Element* element)>;

// `make_law` gives a claim the arguments of its own types: the contents alone, or all three.
Suite container_suite(
    ContainerType type, const Gen<Element>& elements,
    FunctionRef<Law(std::string_view name, bool has_element, Claim claim)> make_law);

[[noreturn]] void refuse_unprintable(const std::string& type);
void fail_second_pass();

}  // namespace lawful::detail::catalogue
