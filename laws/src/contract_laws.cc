#include "lawful/contract_laws.h"

#include <charconv>
#include <map>
#include <set>

#include "lawful/detail/random_source.h"
#include "lawful/detail/running.h"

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

// A bound is a side of a comparison that is the same in every call. Later preconditions are reached
// only through earlier ones, so each round aims at what the last one found.
Pool survey(const std::vector<Surveyed>& all) {
  constexpr std::uint64_t rounds = 3;
  constexpr std::uint64_t calls = 60;
  Pool pool;
  std::set<Int128> literals;
  std::map<std::tuple<const Site*, std::size_t, bool>, std::set<Int128>> sides;
  for (std::uint64_t round = 0; round < rounds; ++round) {
    for (const Surveyed& surveyed : all) {
      for (std::uint64_t index = 0; index < calls; ++index) {
        RandomSource source(nullptr, &pool);
        source.start(round * calls + index, index);
        Watch watch(surveyed.subject, Watch::Purpose::survey);
        try {
          surveyed.call(source);
        } catch (...) {  // The law's own cases judge the function.
        }
        for (const Site* site : watch.preconditions) add_literals(site->expression, literals);
        for (const Watch::Sides& seen : watch.sides) {
          sides[{seen.site, seen.ordinal, false}].insert(seen.left);
          sides[{seen.site, seen.ordinal, true}].insert(seen.right);
        }
      }
    }
    std::set<Int128> bounds = literals;
    for (const auto& [where, values] : sides) {
      if (values.size() == 1) bounds.insert(*values.begin());
    }
    pool = {};
    for (const Int128 bound : bounds) {
      for (const Int128 value : {bound - 1, bound, bound + 1}) {
        pool.integers.push_back(static_cast<std::uint64_t>(value));
        pool.reals.push_back(static_cast<double>(value));
      }
    }
  }
  return pool;
}

}  // namespace

Watched watch_call(const Subject& subject, Watch::Purpose purpose,
                   FunctionRef<void()> call) noexcept {
  Watched watched;
  const Watch watch(subject, purpose);
  try {
    call();
  } catch (const Refusal&) {
    watched.refused = true;
  } catch (...) {
    watched.thrown = std::current_exception();
  }
  watched.checks = watch.checks;
  watched.compiled_kinds = watch.compiled_kinds;
  return watched;
}

bool settle(const Watched& watched) {
  if (any_contracts_off() || watched.compiled_kinds != all_kinds) {
    fail_case({.kind = Fault::Kind::misuse,
               .message = "A law that is built from contracts needs all of them, but some kind is "
                          "switched off or compiled out."});
  }
  label(checked_label, watched.checks > 0);
  if (watched.thrown) std::rethrow_exception(watched.thrown);
  return !watched.refused;
}

void discard_refused() { Running::current()->discard({"the function's own precondition", {}}); }

void leave_preconditions() {
  if (Watch* watch = Watch::current()) watch->leave_preconditions();
}

Law from_contracts(const Law& law, std::vector<Surveyed> surveyed) {
  Definition definition = law.with(cover(checked_label)).definition();
  definition.prepare = [surveyed = std::move(surveyed)] {
    count_contracts(true);
    return survey(surveyed);
  };
  return Law(std::move(definition));
}

}  // namespace lawful::detail
