// A protocol as its author would publish it: an interface, with its laws.
#pragma once

#include <lawful/conformance.h>

#include <algorithm>
#include <set>
#include <vector>

using Values = std::vector<int>;
using Indices = std::vector<std::size_t>;

LAWFUL_OPERATION(Length, length);
LAWFUL_OPERATION(GetValues, values);
LAWFUL_OPERATION(Slice, slice);

struct VectorLike : lawful::Interface<lawful::Needs<Length, std::size_t() const>,
                                      lawful::Needs<GetValues, Values() const>,
                                      lawful::Needs<Slice, lawful::Self(const Indices&) const>> {
  // T is built from its values.
  template <class T>
  static lawful::Suite laws() {
    const auto input = lawful::gen::any<Values>().named("input");
    const auto slice_values = [](const Values& values) {
      const Indices indices = draw_indices(values);
      Values chosen;
      for (const std::size_t index : indices) chosen.push_back(values[index]);
      LAWFUL_ASSERT(T(values).slice(indices).values() == chosen);
    };
    const auto slice_length = [](const Values& values) {
      const Indices indices = draw_indices(values);
      LAWFUL_ASSERT(T(values).slice(indices).length() == indices.size());
    };
    const auto of_slices = [](const lawful::Law& law) {
      return law.with(lawful::cover("empty", 0.02), lawful::cover("repeated", 0.1),
                      lawful::cover("reordered", 0.1));
    };
    return {"VectorLike",
            {lawful::law("values match the input", input,
                         [](const Values& values) { LAWFUL_ASSERT(T(values).values() == values); }),
             lawful::law(
                 "length matches the input", input,
                 [](const Values& values) { LAWFUL_ASSERT(T(values).length() == values.size()); }),
             of_slices(lawful::law("a slice has the chosen values", input, slice_values)),
             of_slices(lawful::law("a slice has the chosen length", input, slice_length))}};
  }

 private:
  static Indices draw_indices(const Values& values) {
    namespace gen = lawful::gen;
    Indices indices =
        values.empty()
            ? Indices{}
            : lawful::draw("indices", gen::vector(gen::integer<std::size_t>(0, values.size() - 1)));
    lawful::label("empty", indices.empty());
    lawful::label("repeated", std::set(indices.begin(), indices.end()).size() < indices.size());
    lawful::label("reordered", !std::ranges::is_sorted(indices));
    return indices;
  }
};
