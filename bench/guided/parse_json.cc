#include <nlohmann/json.hpp>

#include "parse.h"

void parse(const std::string& text) {
  [[maybe_unused]] const auto value = nlohmann::json::parse(text, nullptr, false, true);
}
