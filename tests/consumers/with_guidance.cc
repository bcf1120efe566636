#include <lawful/lawful.h>

bool is_locked(const std::string& password);

int main() {
  const lawful::Result result = lawful::check(lawful::law("stays locked", is_locked), {.seed = 1});
  return result.final_case.text() == "arg1 = \"open sesame\"" ? 0 : 1;
}
