// Compiled at -O0, as many users' tests are. Its element type is its own, so that the linker
// cannot give it another file's optimised code.
#include "timing.h"

namespace bench {

Workload unoptimised_workload() {
  using Values = std::vector<unsigned>;
  const auto read = [](const Values& values) {
    return see(values.size(), values.empty() ? 0 : values.back());
  };
  return {"vector, user code at -O0", 30,
          in_lawful(lawful::gen::vector(lawful::gen::any<unsigned>(), 15, 100), read),
          in_rapidcheck(100, rc::gen::arbitrary<Values>(), read),
          in_a_loop([read](lawful::detail::Random& random) {
            Values values(random.below(101));
            for (unsigned& value : values) value = static_cast<unsigned>(random.next());
            read(values);
          })};
}

}  // namespace bench
