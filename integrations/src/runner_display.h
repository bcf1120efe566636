// What the runner prints.
#pragma once

#include <span>
#include <string>

#include "lawful/detail/session.h"

namespace lawful::detail {

class Display {
 public:
  Display();

  // On a terminal, one line that the next output wipes.
  void progress(std::size_t done, std::size_t total, const std::string& law) const;
  void show(const Reported& reported) const;
  void summarise(std::span<const Law> laws, std::span<const Reported> results) const;

 private:
  std::string painted(Grade grade, const std::string& text) const;
  std::string table(std::span<const Law> laws, std::span<const Reported> results) const;

  bool terminal_;
  bool colour_;
};

}  // namespace lawful::detail
