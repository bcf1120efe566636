// More needles from bugs in public trackers. Each was model-written with no sight of the
// generators.
#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "bugs.h"

namespace bench {
namespace {
namespace gen = lawful::gen;
namespace chr = std::chrono;

using Date = chr::year_month_day;
using Strings = std::vector<std::string>;
using Ints = std::vector<std::int32_t>;
using Reals = std::vector<double>;
using IntPair = std::pair<int, int>;
using Outline = std::vector<IntPair>;
using Settings = std::map<std::string, std::string>;
using Section = std::map<std::string, std::int32_t>;

constexpr auto npos = std::string::npos;
constexpr const char* letters = "abcdefghijklmnopqrstuvwxyz";

// A search that begins afresh after each mismatch and never steps back.
bool found_without_retreat(const std::string& text, const std::string& wanted) {
  std::size_t matched = 0;
  for (const char c : text) {
    if (matched == wanted.size()) break;
    matched = c == wanted[matched] ? matched + 1 : 0;
  }
  return matched == wanted.size();
}

// Whether a run-length coder, which caps a literal at 127 only on a change of byte, passes the cap.
bool literal_passes_cap(const std::string& data) {
  constexpr std::size_t cap = 127;
  constexpr std::size_t worthwhile = 16;
  const auto run_at = [&](std::size_t at) {
    return std::min(data.find_first_not_of(data[at], at), data.size()) - at;
  };
  for (std::size_t start = 0; start < data.size();) {
    std::size_t length = run_at(start);
    if (length < worthwhile) {
      while (start + length < data.size()) {
        const std::size_t run = run_at(start + length);
        if (length + 1 >= cap || run > worthwhile + 1) {
          ++length;
          break;
        }
        length += run;
        if (start + length == data.size() && length > cap) return true;
      }
    }
    start += std::min(length, cap);
  }
  return false;
}
}  // namespace

std::vector<Hunt> later_needles() {
  return {
      // ---- Integers and conversions ----

      // valkey-io/valkey#3601: the greatest length of each of three widths gets a byte too many.
      hunt_in("widest length grows a byte",
              [](std::uint64_t n) { return n == 0x3FFF || n == 0x1FFFFF || n == 0xFFFFFFF; }),
      // r-lib/prettyunits#18: the unit is picked before rounding, so a thousand of it can show.
      hunt_in("a thousand of the small unit",
              [](std::uint64_t bytes) {
                std::uint64_t unit = 1000;
                for (int i = 0; i < 5; ++i) {
                  unit *= 1000;
                  if (bytes < unit && unit - bytes <= unit / 200000) return true;
                }
                return false;
              }),
      // ashinn/chibi-scheme#786: a root taken through a double is too high just short of a square.
      hunt_in("root leaves negative rest",
              [](std::int64_t n) {
                if (n < 0) return false;
                const auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(n)));
                return root * root > static_cast<std::uint64_t>(n);
              }),
      // trinamic/TMC-EvalSystem#7: an integer root saturates for the very largest arguments.
      hunt_in("root saturates near the top", [](std::int32_t n) { return n > 0x7FFE8000; }),
      // rust-num/num#166: multiplying before dividing overflows though the common multiple fits.
      hunt_in("multiple fits, product not",
              [](std::int64_t a, std::int64_t b) {
                constexpr auto most = std::numeric_limits<std::int64_t>::max();
                if (a <= 0 || b <= 0) return false;
                return a > most / b && a / std::gcd(a, b) <= most / b;
              }),
      // apache/rocketmq#2421: the least hash has no absolute value, and picks a negative queue.
      hunt_in(
          "negative queue index",
          [](std::int32_t hash, std::int32_t queues) {
            return hash == std::numeric_limits<std::int32_t>::min() && hash % queues != 0;
          },
          gen::any<std::int32_t>(), gen::integer<std::int32_t>(1, 64)),

      // ---- Reals ----

      // ianmackenzie/elm-units#63: positive odd numbers of half turns change sign when normalized.
      hunt_in(
          "half turn changes sign",
          [](double degrees) { return std::fmod(degrees, 360.0) == 180.0; },
          gen::real<double>(-3600.0, 3600.0)),
      // espruino/Espruino#2260: rounding adds a shade under a half, so ties go towards zero.
      hunt_in("tie rounds towards zero",
              [](double x) {
                const double size = std::fabs(x);
                return size < 0x1p31 && std::trunc(size + 0.4999999999) < std::round(size);
              }),
      // vanadium/core#122: a number printed with an exponent but no point gets a fraction glued on.
      hunt_in("fraction after the exponent",
              [](double x) {
                const double size = std::fabs(x);
                if (!std::isfinite(x) || size == 0 || (size >= 1e-4 && size < 1e21)) return false;
                std::array<char, 32> text{};
                std::to_chars(text.data(), text.data() + text.size(), size,
                              std::chars_format::scientific);
                return text[1] == 'e';
              }),
      // mathnet/mathnet-spatial#13: the cosine between vectors on one line can round beyond one.
      hunt_in(
          "cosine beyond one",
          [](const Reals& a, const Reals& b) {
            const double size_a = std::sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2]);
            const double size_b = std::sqrt(b[0] * b[0] + b[1] * b[1] + b[2] * b[2]);
            if (size_a < 1e-100 || size_b < 1e-100) return false;
            double cosine = 0;
            for (std::size_t i = 0; i < 3; ++i) cosine += (a[i] / size_a) * (b[i] / size_b);
            return std::fabs(cosine) > 1;
          },
          gen::vector(gen::real<double>(-1000.0, 1000.0), 3, 3),
          gen::vector(gen::real<double>(-1000.0, 1000.0), 3, 3)),
      // OPM/ResInsight#14627: on flat data a one-pass variance rounds below zero and has no root.
      hunt_in(
          "variance below zero",
          [](const Reals& xs) {
            double sum = 0;
            double squares = 0;
            for (const double x : xs) {
              sum += x;
              squares += x * x;
            }
            return static_cast<double>(xs.size()) * squares < sum * sum;
          },
          gen::vector(gen::real<double>(0.0, 1.0), 2, 100)),

      // ---- Text and Unicode ----

      // einride/aip-go#346: a true replacement character is mistaken for a decoding error.
      hunt_in("replacement taken for error",
              [](const std::string& s) { return s.find("\xEF\xBF\xBD") != npos; }),
      // Effect-TS/effect#7672: a first character that looks like a byte order mark is dropped.
      hunt_in("leading mark is dropped",
              [](const std::string& s) { return s.starts_with("\xEF\xBB\xBF"); }),
      // Softmotions/iowow#52: the first code point that needs a surrogate pair does not get one.
      hunt_in("first pair is not split",
              [](const std::u32string& s) { return s.find(U'\U00010000') != s.npos; }),
      // toml-rs/toml-rs#262: a final apostrophe runs into the closing delimiter.
      hunt_in("apostrophe joins delimiter", [](const std::string& s) { return s.ends_with('\''); }),
      // BOINC/boinc#2784: the end marker of a raw section is left unescaped in element text.
      hunt_in(
          "section end in text", [](const std::string& s) { return s.find("]]>") != npos; },
          gen::ascii(0, 500)),
      // swc-project/swc#361: the short escape for NUL fuses with a digit that follows it.
      hunt_in("digit joins the NUL escape",
              [](const std::string& s) {
                return std::ranges::adjacent_find(s, [](char a, char b) {
                         return a == '\0' && b >= '0' && b <= '9';
                       }) != s.end();
              }),
      // gobwas/glob#51: the parts before and after a star may match the same characters.
      hunt_in("head and tail overlap",
              [](const std::string& head, const std::string& tail, const std::string& text) {
                return text.starts_with(head) && text.ends_with(tail) &&
                       text.size() < head.size() + tail.size();
              }),
      // soldair/node-buffer-indexof#2: a match is missed if it begins inside a failed partial one.
      hunt_in(
          "match after a false start",
          [](const std::string& text, const std::string& wanted) {
            return text.find(wanted) != npos && !found_without_retreat(text, wanted);
          },
          gen::bytes(0, 200), gen::bytes(1, 8)),

      // ---- Dates and times ----

      // spencermountain/spacetime#382: the last day of a leap year cannot be set by its number.
      hunt_in("day 366 is cut short",
              [](Date date) {
                return date.ok() && date.year().is_leap() && date.month() == chr::December &&
                       date.day() == chr::day{31};
              }),
      // weshatheleopard/rubyXL#170: the allowance for a false leap day shifts the dates before it.
      hunt_in("before the false leap day",
              [](Date date) {
                return date.ok() && date.year() == chr::year{1900} && date.month() < chr::March;
              }),
      // iamkun/dayjs#2551: years of the first century are moved to the twentieth.
      hunt_in("first century moves",
              [](Date date) {
                return date.ok() && date.year() >= chr::year{0} && date.year() <= chr::year{99};
              }),
      // Mottie/tablesorter#1726: a short year is first tried in 1900, which has no leap day.
      hunt_in("leap day of year 00",
              [](Date date) { return date == chr::year{2000} / chr::February / 29; }),

      // ---- Buffers and keys ----

      // iczelia/bzip3#175: a last block that is exactly full is lost. Sizes are scaled down here.
      hunt_in(
          "full last block is lost",
          [](const std::string& data, std::size_t block) {
            return !data.empty() && data.size() % block == 0;
          },
          gen::bytes(0, 16384), gen::integer<std::size_t>(256, 4096)),
      // lvgl/lvgl#10684: a few equal bytes at the very end push a literal past its 7-bit count.
      hunt_in(
          "last literal is too long",
          [](const std::string& data) { return literal_passes_cap(data); }, gen::bytes(0, 1000)),
      // apache/kafka#22789: a scan throws if its prefix has no successor.
      hunt_in(
          "prefix without successor",
          [](const std::string& prefix) { return prefix.find_first_not_of('\xFF') == npos; },
          gen::bytes(1, 16)),
      // scrypster/muninndb#816: a scan's upper bound keeps the bytes that carried, and so takes in
      // keys of the next prefix.
      hunt_in(
          "scan takes in a neighbour",
          [](const std::string& prefix, const std::string& key) {
            const std::size_t at = prefix.find_last_not_of('\xFF');
            if (at == npos) return false;
            std::string loose = prefix;
            loose[at] = static_cast<char>(static_cast<unsigned char>(loose[at]) + 1);
            return key >= loose.substr(0, at + 1) && key < loose;
          },
          gen::bytes(1, 25), gen::bytes(1, 40)),

      // ---- Maps, sets and sequences ----

      // sdd-org/kiddo#475: a leaf cannot be split when 33 points agree on the splitting axis.
      hunt_in(
          "too many points in line",
          [](const std::vector<std::pair<double, double>>& points) {
            std::map<double, int> counts;
            for (const auto& point : points) {
              if (++counts[point.first] > 32) return true;
            }
            return false;
          },
          gen::vector(gen::pair(gen::finite<double>(), gen::finite<double>()), 0, 300)),
      // project-jedi/jcl#70: a missing key reads as an empty value, so unequal maps are equal.
      hunt_in("missing key equals empty",
              [](const Settings& a, const Settings& b) {
                if (a.size() != b.size() || a == b) return false;
                return std::ranges::all_of(a, [&](const Settings::value_type& entry) {
                  const auto other = b.find(entry.first);
                  return other == b.end() ? entry.second.empty() : other->second == entry.second;
                });
              }),
      // pikaju/dart-json-patch#4: a diff crashes when the common start and common end overlap.
      hunt_in("common ends overlap",
              [](const Ints& a, const Ints& b) {
                if (a == b) return false;
                const auto front = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
                const auto back = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend());
                const auto shared = (front.first - a.begin()) + (back.first - a.rbegin());
                return shared > std::min(std::ssize(a), std::ssize(b));
              }),
      // amirziai/flatten#81: unflattening fails if a key lies two or more levels under a plain
      // value, with no key for the level between.
      hunt_in(
          "key far under a value",
          [](const std::set<std::string>& keys) {
            for (const std::string& key : keys) {
              bool under_value = false;
              for (auto dot = key.find('.'); dot != npos; dot = key.find('.', dot + 1)) {
                const bool present = keys.contains(key.substr(0, dot));
                if (under_value && !present) return true;
                under_value = present;
              }
            }
            return false;
          },
          gen::set_of(gen::string_of("abcdefghijklmnopqrstuvwxyz.", 1, 12), 0, 10)),
      // networkit/networkit#413: dropping a node's repeated loop takes two from the edge count.
      hunt_in(
          "repeated loop counts twice",
          [](const std::vector<IntPair>& edges) {
            std::set<int> looped;
            for (const auto& [from, to] : edges) {
              if (from == to && !looped.insert(from).second) return true;
            }
            return false;
          },
          gen::vector(gen::pair(gen::integer<int>(0, 999), gen::integer<int>(0, 999)), 0, 100)),

      // ---- Nested containers ----

      // mcximing/hungarian-algorithm-cpp#8: assignment fails if all of a row's costs are infinite.
      hunt_in(
          "row of infinite costs",
          [](const std::vector<Reals>& costs) {
            return std::ranges::any_of(costs, [](const Reals& row) {
              return std::ranges::all_of(row, [](double x) { return std::isinf(x) && x > 0; });
            });
          },
          gen::vector(gen::vector(gen::any<double>(), 4, 4), 1, 8)),
      // twist-vector/elixir-matrix#10: an invertible matrix is inverted wrongly if a pivot is zero.
      hunt_in(
          "zero pivot, yet invertible",
          [](const std::vector<std::vector<std::int64_t>>& m) {
            const auto cross = [&](std::size_t i, std::size_t j) {
              return m[0][i] * m[1][j] - m[0][j] * m[1][i];
            };
            const std::int64_t determinant =
                m[2][0] * cross(1, 2) - m[2][1] * cross(0, 2) + m[2][2] * cross(0, 1);
            return determinant != 0 && (m[0][0] == 0 || cross(0, 1) == 0);
          },
          gen::vector(gen::vector(gen::integer<std::int64_t>(-1000, 1000), 3, 3), 3, 3)),
      // mapbox/earcut#177: two holes with the same leftmost vertex are bridged in the wrong order.
      hunt_in(
          "holes meet at the left",
          [](const std::vector<Outline>& holes) {
            std::map<IntPair, const Outline*> leftmost;
            for (const Outline& hole : holes) {
              const auto first = leftmost.emplace(std::ranges::min(hole), &hole).first;
              if (*first->second != hole) return true;
            }
            return false;
          },
          gen::vector(
              gen::vector(gen::pair(gen::integer<int>(0, 4095), gen::integer<int>(0, 4095)), 3, 12),
              0, 6)),
      // morenice/ahocorasick#7: of two patterns that end at one place in the text, one is missed.
      hunt_in(
          "two patterns end together",
          [](const Strings& patterns, const std::string& text) {
            for (const std::string& outer : patterns) {
              if (text.find(outer) == npos) continue;
              for (const std::string& inner : patterns) {
                if (inner.size() < outer.size() && outer.ends_with(inner)) return true;
              }
            }
            return false;
          },
          gen::vector(gen::string_of(letters, 1, 8), 1, 10), gen::string_of(letters, 0, 200)),
      // mitsuba-renderer/drjit#43: a ragged array passes for a regular one if its rows only grow.
      hunt_in(
          "growing rows look regular",
          [](const std::vector<std::vector<float>>& rows) {
            for (std::size_t i = 1; i < rows.size(); ++i) {
              if (rows[i].size() < rows[i - 1].size()) return false;
            }
            return rows.front().size() < rows.back().size();
          },
          gen::vector(gen::vector(gen::any<float>(), 1, 20), 5, 12)),
      // akanehara/ginq#58: flattening stops at an empty list, and loses whatever comes after it.
      hunt_in(
          "flattening stops early",
          [](const std::vector<Ints>& lists) {
            return std::ranges::adjacent_find(lists, [](const Ints& a, const Ints& b) {
                     return a.empty() && !b.empty();
                   }) != lists.end();
          },
          gen::vector(gen::vector(gen::any<std::int32_t>(), 0, 500), 0, 6)),
      // Open-Attestation/open-attestation#14: dots in keys give two values the same flat path.
      hunt_in(
          "flat paths coincide",
          [](const std::map<std::string, Section>& document) {
            std::set<std::string> paths;
            for (const auto& [name, section] : document) {
              for (const auto& entry : section) {
                if (!paths.insert(name + '.' + entry.first).second) return true;
              }
            }
            return false;
          },
          gen::map_of(gen::string_of("abc.", 1, 5),
                      gen::map_of(gen::string_of("abc.", 1, 5), gen::any<std::int32_t>(), 0, 6), 0,
                      6)),
      // ianlini/flatten-dict#62: a path that extends an earlier one is merged into its value.
      hunt_in(
          "path extends a leaf",
          [](const std::vector<Strings>& paths) {
            for (std::size_t late = 1; late < paths.size(); ++late) {
              for (std::size_t early = 0; early < late; ++early) {
                const Strings& leaf = paths[early];
                if (leaf.size() < paths[late].size() &&
                    std::equal(leaf.begin(), leaf.end(), paths[late].begin())) {
                  return true;
                }
              }
            }
            return false;
          },
          gen::vector(gen::vector(gen::string_of(letters, 1, 8), 1, 4), 0, 8)),
  };
}

}  // namespace bench
