#include "execute/channel.h"

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <thread>
#include <utility>

namespace lawful::detail {
namespace {

struct Header {
  std::uint32_t kind;
  std::uint32_t size;
};

// What glibc's allocator says before it aborts.
bool tells_of_corrupt_heap(const std::string& line) {
  constexpr std::array starts{"malloc",
                              "free(): ",
                              "realloc(): ",
                              "munmap_chunk",
                              "double free",
                              "corrupted ",
                              "Fatal glibc error: malloc"};
  return std::ranges::any_of(starts, [&](const char* start) { return line.starts_with(start); });
}

}  // namespace

bool Pipe::send(unsigned kind, std::string_view bytes, FunctionRef<bool()> wait) {
  const Header header{kind, static_cast<std::uint32_t>(bytes.size())};
  std::uint64_t written = written_.load(std::memory_order_relaxed);
  for (std::string_view part : {{reinterpret_cast<const char*>(&header), sizeof header}, bytes}) {
    while (!part.empty()) {
      const std::size_t at = written % sizeof ring_;
      const std::size_t room = std::min(sizeof ring_ - at, sizeof ring_ - (written - read_));
      if (room == 0 && !wait()) return false;
      const std::size_t size = part.copy(ring_ + at, room);
      part.remove_prefix(size);
      written_.store(written += size, std::memory_order_release);
    }
  }
  return true;
}

std::optional<Inbox::Message> Inbox::next(Pipe& pipe) {
  if (2 * start_ >= bytes_.size()) bytes_.erase(0, std::exchange(start_, 0));
  // However damaged the other process is, no more is taken than the pipe holds.
  std::uint64_t read = pipe.read_;
  for (const std::uint64_t end =
           read + std::min<std::uint64_t>(pipe.written_ - read, sizeof pipe.ring_);
       read != end;) {
    const std::size_t at = read % sizeof pipe.ring_;
    const std::size_t size = std::min(sizeof pipe.ring_ - at, end - read);
    bytes_.append(pipe.ring_ + at, size);
    pipe.read_ = read += size;
  }
  Header header{};
  if (bytes_.copy(reinterpret_cast<char*>(&header), sizeof header, start_) < sizeof header ||
      bytes_.size() - start_ - sizeof header < header.size)
    return std::nullopt;
  start_ += sizeof header + header.size;
  return Message{header.kind, std::string_view(bytes_).substr(start_ - header.size, header.size)};
}

std::chrono::microseconds pause_after(std::uint64_t looks) {
  constexpr std::uint64_t eager_looks = 50;
  constexpr std::uint64_t longest = 2000;
  return std::chrono::microseconds(
      looks < eager_looks ? 0 : std::min(5 * (looks - eager_looks), longest));
}

void pause(std::uint64_t looks) { std::this_thread::sleep_for(pause_after(looks)); }

Fault LastWords::explain(const platform::Ending& ending, const std::string& errors) const {
  if (std::optional<Fault> reported = report.fault()) return *reported;
  Fault fault{Fault::Kind::crash,
              (ending.signal == 0 && signal > 0 ? platform::Ending{signal} : ending).text()};
  const std::vector<std::string> lines = absl::StrSplit(errors, '\n', absl::SkipWhitespace());
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (tells_of_corrupt_heap(*line) && (ending.signal != 0 || signal > 0))
      return {Fault::Kind::crash, std::string(corrupt_heap_label), *line};
    if (absl::StrContains(*line, ": Assertion ") || line->starts_with("Assertion failed") ||
        line->starts_with("terminate called") || line->starts_with("libc++abi: ")) {
      fault.label += ": " + *line;
      if (line + 1 != lines.end() && absl::StrContains(line[1], "what():")) fault.message = line[1];
      return fault;
    }
  }
  if (!lines.empty()) fault.message = "Its last words: " + shortened(lines.back(), 300);
  return fault;
}

}  // namespace lawful::detail
