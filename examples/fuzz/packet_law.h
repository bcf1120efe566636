// A bug that random cases will not find, and that a fuzzer's view of comparisons will.
#pragma once

#include <lawful/lawful.h>

#include <cstring>
#include <stdexcept>

inline void handle_packet(std::uint32_t magic, const std::string& command) {
  if (magic != 0x5EC7A9D1) return;
  if (command.size() >= 4 && std::memcmp(command.data(), "DROP", 4) == 0)
    throw std::logic_error("no such table");
}

inline lawful::Law packet_law() {
  namespace gen = lawful::gen;
  return lawful::law("any packet can be handled", gen::any<std::uint32_t>().named("magic"),
                     gen::string().named("command"), handle_packet);
}
