// libFuzzer target for everything that reads a token, a saved file or a pattern.
#include <lawful/detail/saved.h>
#include <lawful/detail/token.h>
#include <lawful/lawful.h>

#include <cstdlib>
#include <variant>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lawful::detail;
  using Value = std::variant<std::map<int, std::string>, std::vector<std::optional<double>>,
                             std::pair<bool, float>>;
  static const lawful::Law law =
      lawful::law("fuzzed", [](const Value&) { lawful::draw("n", lawful::gen::any<int>()); });
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  try {
    parse_saved_case(bytes);
  } catch (const lawful::Misuse&) {  // A refusal is a right answer.
  }
  try {
    static_cast<void>(lawful::gen::regex(bytes));
  } catch (const lawful::Misuse&) {  // So it is here.
  }
  // With the right mark and checksum, the bytes reach the generators.
  const std::string packed = pack(mark_of("fuzzed"), {}).append(bytes);
  const lawful::Result result = lawful::replay(law, token_of(packed));
  if (result.passed() ? !lawful::replay(law, result.token).passed()
                      : result.fault.kind != lawful::Fault::Kind::misuse)
    std::abort();
  return 0;
}
