// Keeps the meter that instrumented code writes to, and reads it after each guided case.
#pragma once

#include <memory>
#include <vector>

#include "execute/trace.h"

namespace lawful::detail {

class Tracer : Meter {
 public:
  Tracer();
  Tracer(const Tracer&) = delete;

  // One case. From `watch` until the end of this, the calling thread is traced.
  class Running {
   public:
    Running(Tracer& tracer, bool logs);
    Running(const Running&) = delete;
    ~Running();
    void watch() const { *meter_ = &tracer_; }

   private:
    Tracer& tracer_;
    Meter** meter_;
  };

  // Gives `trace`, which has the record of the case, its log, its work and, if it `counts`, its
  // features.
  void read(Trace& trace, bool counts);

 private:
  static CodeSite* add_site(Meter& meter, std::uint64_t key, std::uintptr_t from,
                            std::uintptr_t to);
  void resize(std::size_t size);
  std::span<CodeSite*> touched() { return {touched_.get(), touched_end}; }

  std::vector<CodeSite> sites_;
  std::size_t site_count_ = 0;
  std::unique_ptr<CodeSite*[]> touched_;
  std::unique_ptr<Compared[]> log_;
  std::unique_ptr<char[]> text_;
};

}  // namespace lawful::detail
