#include "elements.h"

#include <algorithm>

#include "bisect.h"

namespace lawful::shrink {

Positions elements_of(const Shrinker& s, std::size_t at) {
  if (!s.has(at) || (at != 0 && s[at].kind != Kind::sequence) || s[at].frozen != 0) return {};
  Positions children = children_of(s.best(), at);
  if (at != 0) return children;
  std::unordered_map<std::uint64_t, int> uses;
  for (const std::size_t child : children) uses[s[child].value] += s[child].kind == Kind::draw;
  const auto repeats = [&](std::size_t child) {
    return s[child].kind == Kind::draw && uses[s[child].value] > 1;
  };
  return {std::ranges::find_if(children, repeats), children.end()};
}

std::size_t spare_in(const Shrinker& s, std::size_t at) {
  if (at == 0) return elements_of(s, 0).size();
  return s.has(at) && s[at].kind == Kind::sequence ? s[at].value - s[at].min : 0;
}

void remove_elements(Shrinker& s, std::size_t at, Removal remove) {
  Positions elements = elements_of(s, at);
  remove_runs([&] { return s.has(at) ? elements.size() : 0; }, elements.size() - spare_in(s, at),
              !s.history(s[at]).is_settled,
              [&](std::size_t from, std::size_t to) -> Reply {
                if (to == from + 1 && s.is_amid_copies(elements[from])) return Reply::rejected;
                Reply reply = remove(elements, from, to);
                if (reply) elements = elements_of(s, at);
                return reply;
              });
}

}  // namespace lawful::shrink
