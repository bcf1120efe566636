#include "lawful/contracts/core.h"

#include <atomic>
#include <utility>

#include "lawful/contracts.h"
#include "lawful/contracts/watch.h"

namespace lawful {
namespace detail {
namespace {

constexpr std::size_t longest_value = 400;

Violation* violation_at(const Site& site, std::string values, std::exception_ptr cause) {
  return new Violation({site.kind, site.label, site.expression, site.place, site.function,
                        std::move(values), std::move(cause)});
}

std::string message_of(const Violation::Facts& facts) {
  std::string message = std::string(to_string(facts.clause)) + " \"" + facts.label + "\" " +
                        (facts.cause ? "could not be checked" : "is violated") + " in " +
                        facts.function;
  if (!facts.expression.empty()) message += "\n  " + facts.expression;
  for (std::size_t from = 0; from < facts.values.size();) {
    const std::size_t end = std::min(facts.values.find('\n', from), facts.values.size());
    message += "\n  " + facts.values.substr(from, end - from);
    from = end + 1;
  }
  return message;
}

}  // namespace

constinit unsigned kinds_off = 0;
constinit thread_local bool in_condition = false;
constinit thread_local int ensuring = 0;

bool any_contracts_off() { return std::atomic_ref(kinds_off) != 0; }

void count_check(Site& site) {
  std::atomic_ref(site.checks).fetch_add(1, std::memory_order_relaxed);
  if (Watch* watch = Watch::current()) watch->reached(site);
}

void observe_sides(Int128 left, Int128 right) {
  if (Watch* watch = Watch::current()) watch->observe(left, right);
}

Violation* falsified(const Site& site, const std::string& values) {
  return violation_at(site, values, nullptr);
}

Violation* threw(const Site& site) {
  const Thrown thrown = current_thrown();
  return violation_at(
      site,
      "the condition threw " + thrown.type + (thrown.message.empty() ? "" : ": " + thrown.message),
      std::current_exception());
}

void refuse_postcondition(const char* label) {
  throw Misuse(std::string("The postcondition \"") + label +
               "\" is outside the postconditions of lawful::ensure; for a condition on the spot, "
               "use LAWFUL_CHECK.");
}

Finding objection(const std::string& subject, Showable value, const std::string& reason) {
  return Finding(subject + " " + value.text(longest_value) + (reason.empty() ? "" : "\n" + reason));
}

std::string describe_values(const char* name, const Showable* values, std::size_t count,
                            const std::string& reason) {
  std::string text = count == 0 ? "" : std::string(name) + ": ";
  for (std::size_t i = 0; i < count; ++i)
    text += (i == 0 ? "" : ", ") + values[i].text(longest_value);
  return text + (reason.empty() || text.empty() ? "" : "\n") + reason;
}

}  // namespace detail

Violation::Violation(Facts facts)
    : Failure(facts.label, detail::message_of(facts), facts.place), facts_(std::move(facts)) {}

const char* to_string(ContractKind kind) {
  switch (kind) {
    case ContractKind::precondition: return "precondition";
    case ContractKind::postcondition: return "postcondition";
    case ContractKind::check: return "check";
    case ContractKind::invariant: return "invariant";
    case ContractKind::transition: return "transition";
    case ContractKind::condition_threw: break;
  }
  return "condition_threw";
}

bool enable_contracts(ContractKind kind, bool on) {
  using detail::bit_of;
  constexpr unsigned invariants =
      bit_of(ContractKind::invariant) | bit_of(ContractKind::transition);
  const unsigned bits =
      (bit_of(kind) & invariants) != 0 ? invariants : bit_of(kind) & detail::all_kinds;
  const std::atomic_ref off(detail::kinds_off);
  return ((on ? off.fetch_and(~bits) : off.fetch_or(bits)) & bits) == 0;
}

void count_contracts(bool on) { std::atomic_ref{detail::under_test} = on; }

}  // namespace lawful
