#include <lawful/lawful.h>

#include <boost/multiprecision/cpp_int.hpp>

namespace gen = lawful::gen;
using boost::multiprecision::cpp_int;

namespace {

cpp_int from_limbs(bool negative, const std::vector<std::uint64_t>& limbs) {
  cpp_int value = 0;
  for (const std::uint64_t limb : limbs) value = (value << 64) + limb;
  return negative ? cpp_int(-value) : value;
}

}  // namespace

lawful::Suite big_integer_laws() {
  const auto numbers =
      gen::build(from_limbs, gen::any<bool>(), gen::any<std::vector<std::uint64_t>>());
  const auto increments = [](cpp_int x) {
    const cpp_int next = x + 1;
    LAWFUL_ASSERT(++x == next);
  };
  const auto subtracts = [](const cpp_int& x, const cpp_int& y) { return x + y - y == x; };
  return {"cpp_int",
          {lawful::law("++ adds one", numbers.named("x"), increments),
           lawful::law("subtraction undoes addition", numbers.named("x"), numbers.named("y"),
                       subtracts)}};
}
