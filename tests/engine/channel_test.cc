#include "execute/channel.h"

#include "execute/wire.h"
#include "support/support.h"

namespace {

using namespace lawful::detail;

struct Nested {
  std::map<std::string, std::vector<std::optional<std::string>>> names;
  std::vector<std::int64_t> numbers;
  bool flag;
  bool operator==(const Nested&) const = default;
};

LAW_WITH(Wire, GivesBackWhatItTookAndRefusesAnyLess, (Options{.cases = 200, .seed = 1}),
         const Nested& value) {
  const std::string bytes = encode(value);
  EXPECT_TRUE(Decoder{bytes}.take<Nested>() == value);
  const std::size_t cut = lawful::draw("cut", gen::integer<std::size_t>(0, bytes.size() - 1));
  EXPECT_THROW(Decoder{std::string_view(bytes).substr(0, cut)}.take<Nested>(), std::runtime_error);
}

LAW_WITH(Pipe, DeliversMessagesOfAnySizeInOrder,
         (gen::vector(gen::integer<std::size_t>(0, 3'000'000), 0, 4),
          Options{.cases = 20, .seed = 1}),
         const std::vector<std::size_t>& sizes) {
  const std::unique_ptr<Pipe> pipe(new Pipe);
  Inbox inbox;
  std::vector<std::string> sent;
  std::vector<std::string> received;
  const auto receive = [&] {
    while (const auto message = inbox.next(*pipe)) received.emplace_back(message->bytes);
    return true;
  };
  for (const std::size_t size : sizes) {
    sent.push_back(std::string(size, static_cast<char>('a' + sent.size())) + "end");
    pipe->send(1, sent.back(), receive);
  }
  receive();
  EXPECT_TRUE(received == sent);
}

}  // namespace
