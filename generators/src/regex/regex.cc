#include "lawful/gen/regex.h"

#include <algorithm>
#include <array>

#include "lawful/detail/utf8.h"
#include "pattern.h"

namespace lawful {
namespace detail {
namespace {

using Shape = Pattern::Kind;

// The characters of a class, in bands that are as likely as each other to be tried, though one has
// a hundred characters and another a million. As in other text, letters are the simplest.
class CharacterBands {
 public:
  explicit CharacterBands(const CharacterSet& set) {
    add_band(set, 12,
             {{'a', 'z'}, {'A', 'Z'}, {'0', '9'}, {' ', '/'}, {':', '@'}, {'[', '`'}, {'{', '~'}});
    add_band(set, 2, {{0, 0x1F}, {0x7F, 0x7F}});
    add_band(set, 1, {{0x80, 0x7FF}});
    add_band(set, 1, {{0x800, 0xFFFF}});
    add_band(set, 1, {{0x10000, 0x10FFFF}});
  }

  void write(Source& source, std::string& text) const {
    if (bands_.size() == 1) return append(bands_[0], source.integer(bands_[0].places), text);
    const Source::Branch branch(source, {bands_.size(), totals_.data()});
    append(bands_[branch.index], source.integer(bands_[branch.index].places), text);
  }

  // With one band, a run of characters is one sequence of integers, which is quicker.
  bool write_run(Source& source, Lengths lengths, std::string& text) const {
    if (bands_.size() > 1) return false;
    for (const std::uint64_t place : source.integers(bands_[0].places, lengths))
      append(bands_[0], place, text);
    return true;
  }

 private:
  struct Band {
    CharacterSet ranges;  // From the simplest.
    Bounds places;
  };

  void add_band(const CharacterSet& set, std::uint64_t weight, const CharacterSet& within) {
    CharacterSet ranges;
    std::size_t count = 0;
    for (const auto& [least, greatest] : within) {
      for (const auto& [first, last] : set) {
        if (last < least || first > greatest) continue;
        ranges.emplace_back(std::max(first, least), std::min(last, greatest));
        count += ranges.back().second - ranges.back().first + 1;
      }
    }
    if (count == 0) return;
    bands_.push_back({ranges, index_bounds(count)});
    totals_.push_back(weight + (totals_.empty() ? 0 : totals_.back()));
  }

  static void append(const Band& band, std::uint64_t place, std::string& text) {
    auto range = band.ranges.begin();
    for (; place > range->second - range->first; ++range) place -= range->second - range->first + 1;
    std::array<char, 8> bytes{};
    text.append(bytes.data(),
                encode_utf8(range->first + static_cast<char32_t>(place), bytes.data()));
  }

  std::vector<Band> bands_;
  std::vector<std::uint64_t> totals_;
};

struct Match {
  std::string text;
  std::size_t parts = 0;  // That have been written, even if they were empty.
};

// Writes the matches of one node of a pattern.
class Writer {
 public:
  explicit Writer(const Pattern& pattern)
      : kind_(pattern.kind),
        lengths_{pattern.min, pattern.max.value_or(most_choices)},
        shortest_(pattern.shortest),
        characters_(pattern.characters),
        parts_(pattern.parts.begin(), pattern.parts.end()) {
    if (kind_ == Shape::alternatives) std::ranges::stable_sort(parts_, {}, &Writer::shortest_);
  }

  void write(Source& source, Match& match) const {
    ++match.parts;
    if (kind_ == Shape::character) return characters_.write(source, match.text);
    if (kind_ == Shape::repeat) return write_repeat(source, match);
    if (kind_ == Shape::alternatives) {
      const Source::Branch branch(source, {parts_.size()});
      return parts_[branch.index].write(source, match);
    }
    if (parts_.empty()) return source.constant();
    const Source::Group group(source);
    for (const Writer& part : parts_) part.write(source, match);
  }

 private:
  void write_repeat(Source& source, Match& match) const {
    // Repeats inside repeats multiply, so a text that has grown this large stops growing.
    constexpr std::size_t large = 200000;
    const Lengths lengths =
        match.text.size() + match.parts > large ? Lengths{lengths_.min, lengths_.min} : lengths_;
    const Writer& part = parts_[0];
    if (part.kind_ == Shape::character && part.characters_.write_run(source, lengths, match.text))
      return;
    const Source::Sequence sequence(source, lengths);
    for (std::size_t done = 0; done < sequence.length; ++done) {
      const Source::Within each(source, Scope::part, &part);
      part.write(source, match);
    }
  }

  Shape kind_;
  Lengths lengths_;
  std::size_t shortest_;
  CharacterBands characters_;
  std::vector<Writer> parts_;
};

}  // namespace
}  // namespace detail

Gen<std::string> gen::regex(std::string_view pattern) {
  return detail::make_gen<std::string>(
      [writer = detail::Writer(detail::parse_pattern(pattern))](Source& source) {
        detail::Match match;
        writer.write(source, match);
        return std::move(match.text);
      });
}

}  // namespace lawful
