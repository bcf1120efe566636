#pragma once

#include <unistd.h>

#include <string>
#include <string_view>

namespace lawful::detail {

// An open file. Writing and reading call only what is safe in a signal handler.
class Descriptor {
 public:
  // Throws std::system_error, naming `what`, if `number` is an error.
  Descriptor(int number, const std::string& what);
  Descriptor(const Descriptor&) = delete;
  ~Descriptor() { ::close(number_); }

  static Descriptor in_memory();

  int number() const { return number_; }
  std::string contents() const;

 private:
  int number_;
};

bool write_all(int descriptor, std::string_view text);
void copy_contents(int from, int to);

}  // namespace lawful::detail
