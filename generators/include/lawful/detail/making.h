// Shows a value that has no printer by what it was made of, as in `StorePath("00", "aaa")`.
//
// While a case is being described, each generator of such a value leaves an account of it with the
// source's narrator. Whatever asked for the value takes that account, and uses it if it must.
#pragma once

#include <initializer_list>

#include "lawful/show.h"
#include "lawful/source.h"

namespace lawful::detail {

// How the parts of a value are put together in its account.
enum class Form : std::uint8_t {
  constructor,  // T(a, b)
  aggregate,    // T{a, b}
  list,         // {a, b}
  entries,      // {{a, b}, {c, d}}
  same,         // a, where the value only wraps or converts it.
  mapped,       // /* T */ made from (a, b)
  bound,        // The same, unless the generator that they led to has an account of its own.
  picked,       // /* T */ at index a
  arguments,    // No account: the parts are wanted one by one.
};

// The making of one value. It does nothing unless the case is being described.
class Making {
 public:
  template <class T>
  Making(Source& source, Form form, Types<T> /*made*/)
      : state_(source.narrator == nullptr
                   ? nullptr
                   : start(*source.narrator, form, &type_tag<T>, signature_with<T>())) {}
  Making(const Making&) = delete;
  ~Making() {
    if (state_ != nullptr) finish();
  }

  // Takes down a part that has just been generated, or the next of those that were set aside.
  template <class T>
  T&& noted(T&& part) {
    if (state_ != nullptr) add(part, &type_tag<std::remove_cvref_t<T>>);
    return static_cast<T&&>(part);
  }
  // Goes before each of several parts that are all generated first, and noted afterwards.
  void set_aside();
  // Forgets the last parts, if they were refused.
  void keep(bool kept, std::size_t parts);
  void name_fields(std::initializer_list<const char*> signatures);

  // Stands for `part`, which was noted at `place`.
  Showable shown(std::size_t place, Showable part) const;

 private:
  struct State;
  static State* start(Narrator& narrator, Form form, const void* type, const char* signature);
  void add(Showable part, const void* type);
  void finish();

  State* state_;
};

// The text of a value that has just been generated. Empty unless the case is being described.
Printed text_of_generated(Source& source, Showable value, const void* type);

// Stands in for Making where a value can always be printed.
struct PlainMaking {
  template <class T>
  PlainMaking(Source& /*source*/, Form /*form*/, Types<T> /*made*/) {}
  template <class T>
  static T&& noted(T&& part) {
    return static_cast<T&&>(part);
  }
  static void keep(bool /*kept*/, std::size_t /*parts*/) {}
  static void name_fields(std::initializer_list<const char*> /*signatures*/) {}
  static Showable shown(std::size_t /*place*/, Showable part) { return part; }
};

// Name this only in a function whose return type is stated. Such a function is compiled at the end
// of a file, and so sees a printer that is declared after the generator.
template <class T>
using MakingOf = std::conditional_t<may_have_gap<T>(), Making, PlainMaking>;

}  // namespace lawful::detail
