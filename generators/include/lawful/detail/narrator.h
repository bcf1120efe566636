// Collects what a report says of a case besides its values: how they were made, and the calls of
// its generated functions.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "lawful/show.h"
#include "lawful/shrink/search.h"

namespace lawful::detail {

// The names of the children of the group at `at` in a record.
struct FieldNames {
  std::size_t at;
  std::vector<std::string> names;
};

class Narrator : public std::enable_shared_from_this<Narrator> {
 public:
  explicit Narrator(std::size_t limit) : text_limit(limit) {}

  // The text of a value that has just been generated, with its account if it needs one.
  Printed explain(Showable value, const void* type, std::size_t limit);

  // The record has been cut back to `size` nodes.
  void take_back(std::size_t size);

  // ---- For generated functions, which any thread may call at any time ----

  using Listener = std::function<void(const std::string& call, const Printed& result)>;

  // Returns the function's number, and leaves an account that names it.
  std::size_t add_function(const void* type);
  // If `text` is that of a function, its calls are shown under `name` from now on.
  void name_function(std::string& text, std::string_view name);
  void add_call(std::size_t function, std::string arguments, Printed result);
  // The listener also hears of the calls that were made before it came.
  void listen(Listener listener);

  const std::size_t text_limit;
  Account latest;
  std::vector<shrink::Lookalike> lookalikes;
  std::vector<FieldNames> structs;

 private:
  struct Call {
    std::size_t function;
    std::string arguments;
    Printed result;
  };
  void tell_calls();

  std::mutex mutex_;
  std::vector<std::string> functions_;
  std::vector<Call> calls_;
  Listener listener_;
};

}  // namespace lawful::detail
