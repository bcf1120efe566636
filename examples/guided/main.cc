// A bug behind a signature, a keyword and a checksum. A million random cases miss it, and guidance
// finds it in a moment. All that it takes is `lawful_instrument(example_guided COVERAGE)`.
#include <lawful/runner.h>

#include <stdexcept>

namespace {

// A frame is "FR", a command, and the low 16 bits of a sum of the command's bytes.
void handle_frame(const std::string& frame) {
  if (frame.size() < 4 || !frame.starts_with("FR")) return;
  const std::string command = frame.substr(2, frame.size() - 4);
  const auto byte = [](char c) -> unsigned { return static_cast<unsigned char>(c); };
  unsigned sum = 0;
  for (const char c : command) sum = (33 * sum + byte(c)) & 0xFFFFU;
  if (sum != (byte(frame[frame.size() - 2]) << 8U | byte(frame.back()))) return;
  if (command.starts_with("ERASE")) throw std::logic_error("nothing is selected");
}

}  // namespace

int main(int argc, char** argv) {
  const auto frames = lawful::gen::bytes().named("frame");
  const lawful::Law law = lawful::law("any frame can be handled", frames, handle_frame);
  return lawful::run(
      argc, argv,
      {lawful::Suite("frames", {law.with({.cases = 1000000, .guided_cases = 0})}).named("random"),
       lawful::Suite("frames", {law}).named("guided")});
}
