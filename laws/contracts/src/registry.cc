// Every contract in the program, and what each has seen.
#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "lawful/contracts.h"

namespace lawful {
namespace detail {
namespace {

// The same place may be compiled many times, in a template or a header.
using Place = std::tuple<std::string_view, std::uint32_t, std::uint32_t>;

Place key_of(const std::source_location& place) {
  return {place.file_name(), place.line(), place.column()};
}

struct Quantifier {
  const char* name = nullptr;
  std::uint64_t uses = 0;
  bool only_vacuous = true;
};

struct Registry {
  std::mutex mutex;
  Site* first = nullptr;
  std::map<std::tuple<Place, std::string, std::string, unsigned>, Site> of_values;
  std::map<Place, Quantifier> quantifiers;
};

Registry& registry() {
  static auto* const instance = new Registry;  // Contracts run in static destructors too.
  return *instance;
}

std::string line_of(const Place& place, std::uint64_t count, const std::string& what,
                    const char* flag) {
  std::string number = std::to_string(count);
  number.insert(0, 10 - std::min<std::size_t>(10, number.size()), ' ');
  return number + "  " + std::string(get<0>(place)) + ":" + std::to_string(get<1>(place)) + ": " +
         what + flag + "\n";
}

}  // namespace

bool enlist(Site& site) {
  const std::lock_guard lock(registry().mutex);
  site.next = std::exchange(registry().first, &site);
  return true;
}

Site& site_for(ContractKind kind, std::string_view label, std::string_view contract,
               const std::source_location& place, unsigned compiled_kinds) {
  const std::lock_guard lock(registry().mutex);
  auto [entry, added] = registry().of_values.try_emplace(
      {key_of(place), std::string(label), std::string(contract), compiled_kinds});
  auto& [key, site] = *entry;
  if (added) {
    site = {kind,
            get<1>(key).c_str(),
            "",
            place,
            get<2>(key).c_str(),
            compiled_kinds,
            true,
            nullptr,
            0,
            std::exchange(registry().first, &site)};
  }
  return site;
}

void count_quantifier(const char* name, const std::source_location& place, bool vacuous) {
  const std::lock_guard lock(registry().mutex);
  Quantifier& quantifier = registry().quantifiers[key_of(place)];
  quantifier = {name, quantifier.uses + 1, quantifier.only_vacuous && vacuous};
}

}  // namespace detail

std::string contract_report() {
  using namespace detail;
  if (!std::atomic_ref(under_test))
    return "Contracts have not been counted: run a law, or call lawful::count_contracts(true).\n";
  const std::lock_guard lock(registry().mutex);
  std::map<std::pair<Place, std::string>, std::uint64_t> counts;
  for (Site* site = registry().first; site != nullptr; site = site->next) {
    counts[{key_of(site->place), std::string(to_string(site->kind)) + " \"" + site->label +
                                     "\""}] += std::atomic_ref(site->checks);
  }
  const auto unreached =
      std::ranges::count_if(counts, [](const auto& entry) { return entry.second == 0; });
  std::string text = "Contracts: " + std::to_string(counts.size()) + ", of which " +
                     std::to_string(unreached) + " never reached\n";
  for (const auto& [key, count] : counts)
    text += line_of(key.first, count, key.second, count == 0 ? "  NEVER REACHED" : "");
  for (const auto& [place, quantifier] : registry().quantifiers) {
    if (quantifier.only_vacuous)
      text += line_of(place, quantifier.uses, quantifier.name, "  ONLY EVER VACUOUS");
  }
  return printable(text);
}

}  // namespace lawful
