#include "lawful/law.h"

#include <utility>

#include "lawful/detail/definition.h"
#include "lawful/failure.h"

namespace lawful {

Law::Law(detail::Definition definition)
    : definition_(std::make_shared<detail::Definition>(std::move(definition))) {}
Law::Law(const Law& other) = default;
Law& Law::operator=(const Law& other) = default;
Law::~Law() = default;

const std::string& Law::name() const { return definition_->name; }
Law Law::with(const Options& options) const { return with<Options>(options); }

namespace detail {

Body::~Body() = default;

namespace {

// An option may also have been changed in place, as by `options.cases *= 2`.
template <class T>
bool is_given(const Options& options, Option<T> Options::* option) {
  constexpr Options defaults;
  return (options.*option).is_given() ||
         static_cast<const T&>(options.*option) != static_cast<const T&>(defaults.*option);
}

}  // namespace

std::chrono::milliseconds min_time_of(const Options& options) {
  const bool is_fixed = is_given(options, &Options::cases) || options.seed.has_value();
  if (is_fixed && !is_given(options, &Options::min_time)) return {};
  return options.min_time;
}

Options overlaid(const Options& own, const Options& given) {
  Options result = own;
  const auto take = [&]<class T>(Option<T> Options::* option) {
    const bool taken = is_given(given, option);
    if (taken) result.*option = static_cast<const T&>(given.*option);
    return taken;
  };
  // A count that is given beats the law's own duration.
  if (take(&Options::cases) && own.duration.count() > 0)
    result.duration = std::chrono::milliseconds(0);
  [&](auto... options) {
    (take(options), ...);
  }(&Options::seed, &Options::shrink_budget, &Options::discard_ratio, &Options::time_limit,
    &Options::repeats, &Options::isolate, &Options::case_time_limit, &Options::threads,
    &Options::duration, &Options::first_case, &Options::shard, &Options::shards, &Options::verbose,
    &Options::min_time, &Options::explain, &Options::guided_cases);
  return result;
}

LawBuilder::LawBuilder(std::string_view name) {
  if (name.empty()) throw Misuse("A law needs a name.");
  definition_ = new Definition{{.name = std::string(name)}};
}

LawBuilder::LawBuilder(const Law& law) : definition_(new Definition(law.definition())) {}
LawBuilder::~LawBuilder() { delete definition_; }

void LawBuilder::add_argument(const Handle& gen, const void* type) {
  definition_->gens.push_back(gen);
  definition_->types.push_back(type);
  definition_->names.push_back(gen.name().empty() ? "arg" + std::to_string(definition_->gens.size())
                                                  : std::string(gen.name()));
}

void LawBuilder::set_body(Body* body) { definition_->body.reset(body); }
void LawBuilder::modify(const Options& options) {
  definition_->options = overlaid(definition_->options, options);
}
void LawBuilder::modify(const Pin& pin) { definition_->pins.push_back(pin.token); }
void LawBuilder::modify(const KnownFailure& known) { definition_->known_failure = known.reason; }

void LawBuilder::modify(const Cover& cover) {
  if (!(cover.share > 0 && cover.share <= 1)) {
    throw Misuse("cover(" + show(cover.label) + ", " + show(cover.share) +
                 ") needs a share above 0 and at most 1.");
  }
  std::erase_if(definition_->covers, [&](const Cover& old) { return old.label == cover.label; });
  definition_->covers.push_back(cover);
}

void LawBuilder::modify(const Pool& pool) { definition_->pool.add(pool); }

bool LawBuilder::replace(const Handle& gen, const void* type) {
  bool replaced = false;
  for (std::size_t i = 0; i < definition_->gens.size(); ++i) {
    if (definition_->types[i] == type &&
        (gen.name().empty() || gen.name() == definition_->names[i])) {
      definition_->gens[i] = gen;
      replaced = true;
    }
  }
  return replaced;
}

void LawBuilder::refuse_replacement(const Handle& gen, const std::string& type, const char* owner) {
  throw Misuse(std::string(owner) + " has no argument of type " + type +
               (gen.name().empty() ? "" : " named " + show(gen.name())) +
               " for the generator to replace.");
}

Law LawBuilder::finish() { return Law(std::move(*definition_)); }

}  // namespace detail
}  // namespace lawful
