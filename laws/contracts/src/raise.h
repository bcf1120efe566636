#pragma once

#include <cstdint>

namespace lawful::detail {

// How many violations and refusals the calling thread has thrown.
extern constinit thread_local std::uint64_t violations_thrown;
// Set while contracts are checked under an exception, where a second one would end the process.
extern constinit thread_local bool is_unwinding;

}  // namespace lawful::detail
