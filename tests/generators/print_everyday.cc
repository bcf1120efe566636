// Writes a C++ file that holds samples as Lawful prints them. compile_back_test.cc compiles it
// back.
#include <fstream>

#include "everyday_types.h"

int main(int /*argc*/, char** argv) {
  std::ofstream out(argv[1]);
  const auto write = [&]<class T>(lawful::detail::Types<T>) {
    for (std::uint64_t seed = 0; seed < samples_of_each; ++seed) {
      const std::string type = lawful::detail::type_name<T>();
      out << "{ using T = " << type
          << "; const T value = " << lawful::show(everyday_sample<T>(seed)) << "; compare(value, "
          << seed << "); }\n";
    }
  };
  [&]<class... Ts>(lawful::detail::Types<Ts...>) {
    (write(lawful::detail::Types<Ts>{}), ...);
  }(Everyday{});
  out << "{ const Awkward value = " << lawful::show(awkward())
      << "; EXPECT_TRUE(value == awkward()); }\n";
}
