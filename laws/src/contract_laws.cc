#include "lawful/contract_laws.h"

#include <charconv>
#include <set>

#include "lawful/detail/case_context.h"

namespace lawful::detail {
namespace {

constexpr std::string_view checked_label = "reaches a contract that is compiled in";

// The numbers that are written out in a condition.
void add_literals(std::string_view text, std::set<Int128>& bounds) {
  std::string digits;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto is_word = [&](std::size_t i) {
      return std::isalnum(static_cast<unsigned char>(text[i])) != 0 || text[i] == '_' ||
             text[i] == '\'';
    };
    if (!is_word(at)) continue;
    const bool negative = at > 0 && text[at - 1] == '-';
    for (digits.clear(); at < text.size() && is_word(at); ++at) {
      if (text[at] != '\'') digits += text[at];
    }
    const bool hexadecimal = digits.starts_with("0x");
    std::uint64_t value = 0;
    if (std::from_chars(digits.data() + (hexadecimal ? 2 : 0), digits.data() + digits.size(), value,
                        hexadecimal ? 16 : 10)
            .ec == std::errc()) {
      bounds.insert(negative ? -Int128{value} : Int128{value});
    }
  }
}

// A place in a precondition, numbered alike in every process.
std::uint64_t place_in(const Site& site, std::size_t part) {
  const std::string text = place_text(site.place) + " " + site.label + " " + std::to_string(part);
  return std::hash<std::string>()(text);
}

// Tells a trial case what the call met: the numbers in its preconditions' text, and both sides of
// their comparisons.
void add_sightings(const Watched& watched) {
  CaseContext& context = *CaseContext::own();
  for (const Site* site : watched.preconditions) {
    std::set<Int128> literals;
    add_literals(site->expression, literals);
    for (const Int128 literal : literals)
      context.add_sighting({static_cast<std::uint64_t>(literal), literal});
  }
  for (const Watch::Sides& seen : watched.sides) {
    context.add_sighting({place_in(*seen.site, 2 * seen.ordinal), seen.left});
    context.add_sighting({place_in(*seen.site, 2 * seen.ordinal + 1), seen.right});
  }
}

}  // namespace

Watch::Purpose purpose_of_probe() {
  return CaseContext::own()->is_trial() ? Watch::Purpose::survey : Watch::Purpose::probe;
}

Watched watch_call(const Subject& subject, Watch::Purpose purpose,
                   FunctionRef<void()> call) noexcept {
  Watched watched;
  if (!std::atomic_ref(under_test).load(std::memory_order_relaxed)) count_contracts(true);
  Watch watch(subject, purpose);
  try {
    call();
  } catch (const Refusal&) {
    watched.refused = true;
  } catch (...) {
    watched.thrown = std::current_exception();
  }
  watched.checks = watch.checks;
  watched.compiled_kinds = watch.compiled_kinds;
  if (purpose == Watch::Purpose::survey) {
    watched.preconditions = std::move(watch.preconditions);
    watched.sides = std::move(watch.sides);
  }
  return watched;
}

bool settle(const Watched& watched) {
  if (any_contracts_off() || watched.compiled_kinds != all_kinds) {
    fail_case({.kind = Fault::Kind::misuse,
               .message = "A law that is built from contracts needs all of them, but some kind is "
                          "switched off or compiled out."});
  }
  if (!watched.preconditions.empty()) add_sightings(watched);
  label(checked_label, watched.checks > 0);
  if (watched.thrown) std::rethrow_exception(watched.thrown);
  return !watched.refused;
}

void discard_refused() { CaseContext::own()->discard({"the function's own precondition", {}}); }

void leave_preconditions() {
  if (Watch* watch = Watch::current()) watch->leave_preconditions();
}

Law from_contracts(const Law& law, bool surveys) {
  Definition definition = law.with(cover(checked_label)).definition();
  definition.surveys = surveys;
  return Law(std::move(definition));
}

}  // namespace lawful::detail
