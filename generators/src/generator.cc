#include "lawful/detail/generator.h"

#include <atomic>
#include <utility>

#include "lawful/detail/random_chooser.h"
#include "lawful/failure.h"
#include "lawful/generator.h"

namespace lawful::detail {

Generator::~Generator() { delete[] many_parts_; }
std::string_view Generator::name() const { return {}; }

class Handle::Named final : public Generator {
 public:
  Named(const Handle& inner, std::string_view name) : inner_(inner), name_(name) {}

 private:
  std::string_view name() const override { return name_; }
  Handle inner_;
  std::string name_;
};

Handle::Handle(const Handle& other) : generator_(other.generator_), owner_(other.owner_) {
  std::atomic_ref(owner_->owners_).fetch_add(1, std::memory_order_relaxed);
}

Handle& Handle::operator=(const Handle& other) {
  Handle copy(other);
  std::swap(generator_, copy.generator_);
  std::swap(owner_, copy.owner_);
  return *this;
}

Handle::~Handle() {
  const std::atomic_ref owners(owner_->owners_);
  // A sole owner need not pay for a locked instruction, and most that `bind` makes are.
  if (owners.load(std::memory_order_acquire) == 1 ||
      owners.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    delete owner_;
  }
}

const Handle& Handle::laid_out(Layout layout, const Handle* parts, std::size_t count) const {
  generator_->layout = layout;
  generator_->part_count_ = count;
  const Generator** places = generator_->few_parts_;
  if (count > std::size(generator_->few_parts_))
    places = generator_->many_parts_ = new const Generator*[count];
  for (std::size_t i = 0; i < count; ++i) places[i] = parts[i].generator_;
  return *this;
}

Handle Handle::named(std::string_view name) const {
  if (name == this->name()) return *this;
  Handle result(new Named(*this, name));
  result.generator_ = generator_;
  return result;
}

void sample(std::uint64_t seed, shrink::Record* record, FunctionRef<void(Source&)> generate) {
  constexpr std::uint64_t grown_up = 1000;
  constexpr std::uint64_t most_attempts = 100;
  Random seeds(seed);
  for (std::uint64_t attempt = 1;; ++attempt) {
    RandomChooser chooser;
    Source source(chooser, record);
    chooser.start(seeds.next(), grown_up);
    try {
      const Source::Group root(source);
      return generate(source);
    } catch (const Discard&) {
      if (attempt < most_attempts) continue;
      throw Misuse("There is no sample, as every attempt was discarded by " +
                   describe(source.rejection()) + ".");
    }
  }
}

void refuse_conversion(Showable value, const char* type) {
  throw Misuse("The value " + value.text() + " does not fit a parameter of type " + type_in(type) +
               "; give the two the same type.");
}

std::string describe(const Rejection& rejection) {
  return rejection.place.line() == 0 ? rejection.reason
                                     : rejection.reason + (" at " + place_text(rejection.place));
}

}  // namespace lawful::detail
