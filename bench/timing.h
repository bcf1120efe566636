// Times one workload in Lawful, in RapidCheck and in a bare loop.
#pragma once

#include <lawful/detail/random.h>
#include <lawful/lawful.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "peer.h"

namespace bench {

// What the laws have seen: their elements, and a sum that keeps them from being optimised away.
struct Seen {
  std::uint64_t elements = 0;
  std::uint64_t sum = 0;
};
inline Seen seen;

inline bool see(std::size_t elements, std::int64_t value) {
  seen.elements += elements;
  seen.sum += static_cast<std::uint64_t>(value);
  return true;
}

// Each runs that many cases.
using Runs = std::function<void(int cases)>;

struct Workload {
  std::string name;
  double target;  // Times faster than RapidCheck, for each element.
  Runs lawful;
  Runs rapidcheck;  // Empty where it cannot do the same.
  Runs bare;
};

double cpu_seconds();
void print_table(const char* title, const std::vector<Workload>& workloads);

Runs in_lawful(const lawful::Law& law);

template <class T, class Read>
Runs in_lawful(const lawful::Gen<T>& values, Read read) {
  return in_lawful(lawful::law("workload", values, [read](const T& value) { return read(value); }));
}

// At one size throughout, chosen so that its values are about as large as Lawful's.
template <class T, class Read>
Runs in_rapidcheck(int size, const rc::Gen<T>& values, Read read) {
  return [sized = rc::gen::resize(size, values), read](int cases) {
    if (!rapidcheck_passes(1, cases, [&] { return read(*sized); })) std::abort();
  };
}

template <class Case>
Runs in_a_loop(Case run) {
  return [run](int cases) {
    lawful::detail::Random random(1);
    for (int i = 0; i < cases; ++i) {
      run(random);
      __asm__ volatile("" ::: "memory");
    }
  };
}

inline std::vector<int> bare_ints(lawful::detail::Random& random, std::uint64_t count) {
  std::vector<int> values(count);
  for (int& value : values) value = static_cast<int>(random.next());
  return values;
}

std::vector<Workload> generation_workloads();
Workload unoptimised_workload();
std::vector<Workload> wide_workloads();
std::vector<Workload> law_workloads();
void print_large_cases();
void print_contract_costs();
void print_adapter_costs();
void print_memory();

}  // namespace bench
