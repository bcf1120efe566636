#include <lawful/catalogue.h>
#include <lawful/contract_laws.h>
#include <lawful/runner.h>

int main(int argc, char** argv) {
  const auto doubles = [](std::int16_t n) { LAWFUL_ASSERT(n + n == 2 * n); };
  return lawful::run(argc, argv,
                     {lawful::law("odd; name [with \"brackets\" ${x} $<y>", doubles),
                      lawful::iterator_laws<std::set<std::string>>()});
}
