#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <typeinfo>

#include "lawful/detail/account.h"
#include "lawful/detail/enumerators.h"
#include "lawful/detail/shapes.h"

namespace lawful::detail {

inline constexpr std::size_t whole = ~std::size_t{0};

// Builds the text of one value. Everything that does not depend on the value's type is here.
class Printer {
 public:
  // With a limit, it takes time in proportion to that limit, however large the value.
  explicit Printer(std::size_t limit);
  ~Printer();

  void raw(const char* text);
  void type(const char* signature);
  void integer(Int128 value);
  void integer(Uint128 value);
  void real(float value);
  void real(double value);
  void real(long double value);
  void character(char32_t value, const char* prefix);
  void text(const void* units, std::size_t count, std::size_t unit_size, const char* prefix);
  void enumerator(const char* type_signature, Int128 value, const std::vector<Enumerator>& all);
  void designator(const char* signature);
  // Writes the name of a type that cannot be shown. An object may be of a more derived type.
  void gap(const char* signature, const std::type_info* derived = nullptr);
  void again(const Printed& printed);
  void stream(void (*write)(std::ostream&, const void*), const void* value);

  // Writes the braces and commas of a list whose elements are printed in a loop.
  class List {
   public:
    List(Printer& printer, std::size_t count, bool unordered);
    List(const List&) = delete;
    ~List();
    // Starts the next element, and returns how many to pass over first.
    std::size_t next();
    bool done() const { return index_ == count_; }

   private:
    Printer& printer_;
    std::size_t count_;
    std::size_t index_ = 0;
    std::size_t start_;
    bool unordered_;
  };

  std::size_t size() const;
  // Puts the type in front of what was printed since `start`, where that does not show it.
  void make_typed(std::size_t start, const char* signature, bool numbers_too);
  Printed finish();

  // The sink that AbslStringify writes to.
  template <class View>
  void Append(const View& view) {
    if constexpr (requires { view.size(); }) {
      out_.append(view.data(), view.size());
    } else {
      out_.append(view);
    }
  }
  void Append(std::size_t count, char c) { out_.append(count, c); }
  template <class View>
  friend void AbslFormatFlush(Printer* printer, View view) {
    printer->Append(view);
  }

  bool custom = false;  // A printer of the user's has written to it.
  // It is to call none of the user's code, and to stop at its limit. It then sets `custom`.
  bool is_wary = false;
  bool gives_up(bool is_plain) {
    return is_wary && (custom = custom || !is_plain || out_.size() > limit_);
  }

 private:
  std::string out_;
  std::string gap_;
  std::size_t limit_;
};

// The name of a field, from the text of `field_signature`.
std::string field_in(std::string_view signature);

// Cuts the middle out of text that is longer than `limit`.
std::string shortened(std::string_view text, std::size_t limit);

// Escapes bytes that are not UTF-8, and control characters other than newline and tab.
std::string printable(std::string_view text);

// Shows how two printed values differ, or nothing if they are short enough to compare by eye.
std::string difference(std::string_view left, std::string_view right, const char* left_name,
                       const char* right_name);

}  // namespace lawful::detail
