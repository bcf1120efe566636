#include <algorithm>
#include <map>

#include "lawful/detail/record_chooser.h"
#include "lawful/detail/sample.h"
#include "lawful/detail/utf8.h"

namespace lawful::detail {
namespace {

using shrink::Nodes;
using shrink::Record;

// Runs a generator on one subtree of choices, and says whether it took them as they are.
bool run_on(Nodes choices, Record& used, FunctionRef<bool(Source&)> generate) {
  Record guide{{.size = static_cast<std::uint32_t>(choices.size() + 1)}};
  guide.insert(guide.end(), choices.begin(), choices.end());
  RecordChooser chooser(guide, RecordChooser::Purpose::replaying);
  Source source(chooser, &used);
  try {
    const Source::Group root(source);
    return generate(source) && !chooser.misfit();
  } catch (...) {  // A guess may be nonsense to a user's function. The example still runs as it is.
    return false;
  }
}

std::string bytes_of(const Sample& text) {
  std::string bytes;
  for (const Sample& unit : text.parts) bytes += static_cast<char>(unit.number);
  return bytes;
}

class Retracing {
 public:
  explicit Retracing(Record& record) : record_(record) {}

  // Adds one subtree, or nothing if it fails.
  bool add(const Sample& sample, const Generator& gen) {
    const std::size_t start = record_.size();
    if (depth_ == most_nesting) return false;
    ++depth_;
    const bool is_done = gen.layout <= Layout::function ? guess(sample, gen) : follow(sample, gen);
    --depth_;
    if (!is_done) record_.resize(start);
    return is_done;
  }

 private:
  bool within(shrink::Node node, FunctionRef<bool()> add_children) {
    const std::size_t start = record_.size();
    record_.push_back(node);
    if (!add_children()) return record_.resize(start), false;
    return shrink::close(record_, start), true;
  }

  bool add_fields(const Sample& sample, std::span<const Generator* const> gens) {
    return sample.kind == Sample::Kind::fields && within({}, [&] {
             return std::ranges::equal(
                 sample.parts, gens,
                 [&](const Sample& part, const Generator* gen) { return add(part, *gen); });
           });
  }

  bool add_each(const Sample& sample, FunctionRef<bool(const Sample&)> add_element) {
    return (sample.kind == Sample::Kind::list || sample.kind == Sample::Kind::text) &&
           within({.kind = Kind::sequence},
                  [&] { return std::ranges::all_of(sample.parts, add_element); });
  }

  bool follow(const Sample& sample, const Generator& gen) {
    const std::span<const Generator* const> parts = gen.parts();
    switch (gen.layout) {
      case Layout::same: {
        const bool unwraps = sample.kind == Sample::Kind::variant && parts[0]->type != sample.type;
        if (!unwraps) return add(sample, *parts[0]);
        return !sample.parts.empty() && sample.parts[0].type == parts[0]->type &&
               add(sample.parts[0], *parts[0]);
      }
      case Layout::list:
        return add_each(sample, [&](const Sample& element) { return add(element, *parts[0]); });
      case Layout::entries:
        return add_each(sample, [&](const Sample& entry) { return add_fields(entry, parts); });
      case Layout::fields: return add_fields(sample, parts);
      case Layout::letters:
        return sample.kind == Sample::Kind::text && add_letters(bytes_of(sample), *parts[0]);
      case Layout::maybe:
        return sample.kind == Sample::Kind::maybe &&
               within({.value = sample.parts.size(), .kind = Kind::branch}, [&] {
                 return sample.parts.empty() ? (record_.push_back({.kind = Kind::integer}), true)
                                             : add(sample.parts[0], *parts[0]);
               });
      default: break;
    }
    for (std::uint64_t index = 0; index < parts.size(); ++index) {
      const std::size_t start = record_.size();
      if (!within({.value = index, .kind = Kind::branch},
                  [&] { return add(sample, *parts[index]); }))
        continue;
      if (sample.type != gen.type || makes(sample, gen, start)) return true;
      record_.resize(start);
    }
    return false;
  }

  bool add_letters(std::string_view text, const Generator& letter) {
    std::map<std::string, std::uint64_t, std::less<>> indices;
    for (shrink::Node pick{.kind = Kind::integer}; run_on({&pick, 1}, used_, [&](Source& source) {
           return indices.emplace(
                      static_cast<const GeneratorOf<std::string>&>(letter).generate(source),
                      pick.value),
                  true;
         });)
      ++pick.value;
    return within({.kind = Kind::sequence}, [&] {
      for (std::size_t size = 0; !text.empty(); text.remove_prefix(size)) {
        const auto found =
            indices.find(text.substr(0, size = std::max<std::size_t>(decode_utf8(text).length, 1)));
        if (found == indices.end()) return false;
        record_.push_back({.value = found->second, .kind = Kind::integer});
      }
      return true;
    });
  }

  // Whether the choices from `start` on make the value.
  bool makes(const Sample& sample, const Generator& gen, std::size_t start) {
    return run_on(Nodes(record_).subspan(start), used_,
                  [&](Source& source) { return sample.is_made(sample, gen, source); });
  }

  // Writes the value as the choices of `gen::any` would. Text has two ways, by `decodes`.
  bool add_plainly(const Sample& sample, bool decodes) {
    if (sample.kind == Sample::Kind::integer || sample.kind == Sample::Kind::real) {
      record_.push_back({.value = sample.number,
                         .kind = sample.kind == Sample::Kind::real ? Kind::real : Kind::integer});
      return !decodes;
    }
    if (!decodes)
      return add_each(sample, [&](const Sample& element) { return add_plainly(element, false); });
    return sample.kind == Sample::Kind::text && sample.number == 1 &&
           within({.kind = Kind::sequence}, [&] {
             const std::string bytes = bytes_of(sample);
             for (std::string_view rest = bytes; !rest.empty();) {
               const Decoded next = decode_utf8(rest);
               if (next.length == 0) return false;
               record_.push_back({.value = next.code_point, .kind = Kind::integer});
               rest.remove_prefix(next.length);
             }
             return true;
           });
  }

  // For numbers and text, and for any generator that only picks from a few values.
  bool guess(const Sample& sample, const Generator& gen) {
    const std::size_t start = record_.size();
    if (gen.bounds != nullptr)
      return sample.kind == Sample::Kind::integer && add_plainly(sample, false) &&
             gen.bounds->contains(sample.number);
    for (const bool decodes : {false, true}) {
      // Of a value that has been converted, only the whole example can show whether this is right.
      if (add_plainly(sample, decodes) && (sample.type != gen.type || makes(sample, gen, start)))
        return true;
      record_.resize(start);
    }
    if (sample.type != gen.type) return false;
    record_.push_back({.kind = Kind::blank});
    makes(sample, gen, start);
    constexpr std::uint64_t most_picks = 4096;
    if (used_.size() != 2 || used_[1].kind != Kind::integer ||
        used_[1].max - used_[1].min > most_picks)
      return false;
    const shrink::Node pick = used_[1];
    for (std::uint64_t offset = 0; offset <= pick.max - pick.min; ++offset) {
      record_.back() = {.value = pick.min + offset, .kind = Kind::integer};
      if (makes(sample, gen, start)) return true;
    }
    return false;
  }

  Record& record_;
  Record used_;
  unsigned depth_ = 0;
};

}  // namespace

bool retrace(const Handle& constant, TakeApart take_apart, const Handle& gen, Record& record) {
  const shrink::Node only_choice{.kind = Kind::integer};
  Record used;
  return run_on({&only_choice, 1}, used, [&](Source& source) {
    bool is_done = false;
    take_apart(constant, source, [&](const Sample& sample) {
      is_done = Retracing(record).add(sample, gen.generator());
    });
    return is_done;
  });
}

}  // namespace lawful::detail
