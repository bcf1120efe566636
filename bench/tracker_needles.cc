// Needles from bugs in public trackers. Each was model-written with no sight of the generators.
#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "bugs.h"

namespace bench {
namespace {
namespace gen = lawful::gen;
namespace chr = std::chrono;

using Date = chr::year_month_day;
using Strings = std::vector<std::string>;
using Lists = std::vector<std::vector<std::int32_t>>;
using Point = std::pair<double, double>;
using Ring = std::vector<Point>;
using Insert = std::tuple<std::uint16_t, std::uint16_t, std::uint8_t>;  // two ends and a value

constexpr auto npos = std::string::npos;

bool same_bits(double a, double b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

std::string ascii_lower(std::string s) {
  for (char& c : s) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return s;
}

int iso_week(chr::sys_days day) {
  const int weekday = static_cast<int>(chr::weekday{day}.iso_encoding());
  const chr::sys_days thursday = day + chr::days{4 - weekday};
  const chr::sys_days first{Date{thursday}.year() / chr::January / 1};
  return static_cast<int>((thursday - first).count() / 7) + 1;
}

// The longest run of equal bits, low bit first. Runs within a single byte are not counted.
std::size_t longest_bit_run(const std::string& bytes) {
  std::size_t best = 0;
  std::size_t run = 0;
  bool bit = false;
  for (const char c : bytes) {
    const auto b = static_cast<unsigned char>(c);
    const int more = bit ? std::countr_one(b) : std::countr_zero(b);
    run += static_cast<std::size_t>(more);
    best = std::max(best, run);
    if (more < 8) {
      bit = b >= 0x80;
      run = static_cast<std::size_t>(bit ? std::countl_one(b) : std::countl_zero(b));
    }
  }
  return std::max(best, run);
}

std::pair<int, int> ends(const Insert& insert) {
  const int a = std::get<0>(insert);
  const int b = std::get<1>(insert);
  return {std::min(a, b), std::max(a, b)};
}
}  // namespace

std::vector<Hunt> tracker_needles() {
  return {
      // ---- Integers and conversions ----

      // SOM-st/TruffleSOM#20: the one quotient too big for 64 bits wraps instead of growing.
      hunt_in("quotient overflows",
              [](std::int64_t a, std::int64_t b) {
                return a == std::numeric_limits<std::int64_t>::min() && b == -1;
              }),
      // exercism/zig#324: an integer logarithm taken through a double is one too high for big
      // numbers slightly short of a power of ten.
      hunt_in("log10 through a double",
              [](std::uint64_t n) {
                if (n == 0) return false;
                int exact = 0;
                for (std::uint64_t rest = n; rest >= 10; rest /= 10) ++exact;
                return static_cast<int>(std::log10(static_cast<double>(n))) > exact;
              }),
      // microsoft/react-native-windows#5622: the upper limit of a range check rounds up as a
      // double, which lets one unconvertible value through.
      hunt_in("range check rounds up", [](double x) { return x == 0x1p63; }),
      // kazuho/picojson#113: unequal 64-bit integers are equal if they round to the same double.
      hunt_in("integers equal as doubles",
              [](std::int64_t a, std::int64_t b) {
                return a != b && static_cast<double>(a) == static_cast<double>(b);
              }),
      // dolphinsmalltalk/Dolphin#772: an integer is held equal to the real that it rounds to.
      hunt_in("integer equals nearby real",
              [](std::int64_t n, double x) {
                if (static_cast<double>(n) != x) return false;
                return x >= 0x1p63 || static_cast<std::int64_t>(x) != n;
              }),
      // RoaringBitmap/CRoaring#587: a range query overflows if it begins in the last 2^16 values.
      hunt_in("range in the last container",
              [](std::uint64_t from, std::uint64_t to) { return from < to && (~from >> 16) == 0; }),

      // ---- Reals ----

      // vitaut/zmij#17: small odd multiples of the least subnormal lose a digit when printed.
      hunt_in("tiny subnormal loses a digit",
              [](double x) {
                const auto steps = std::bit_cast<std::uint64_t>(std::fabs(x));
                return steps >= 3 && steps <= 19 && steps % 2 == 1;
              }),
      // numpy/numpy#23110: bins per unit become infinite when a histogram's range is minute.
      hunt_in(
          "bin scale is infinite",
          [](double low, double high, int bins) {
            return low < high && std::isinf(bins / (high - low));
          },
          gen::finite<double>(), gen::finite<double>(), gen::integer<int>(1, 1000)),
      // numpy/numpy#8627: constant data gets half a unit of room each side, which does nothing
      // for huge values, so the width stays zero.
      hunt_in(
          "huge constant data",
          [](const std::vector<double>& xs) {
            if (xs.empty()) return false;
            const auto [low, high] = std::ranges::minmax(xs);
            return low == high && low - 0.5 == high + 0.5;
          },
          gen::vector(gen::finite<double>(), 1, 200)),
      // skrub-data/skrub#2189: plotting fails if a column varies, but over too few floats to
      // give ten bins their own edges.
      hunt_in(
          "too few floats for the bins",
          [](const std::vector<float>& xs) {
            if (xs.empty()) return false;
            const auto [low, high] = std::ranges::minmax(xs);
            float edge = low;
            for (int i = 0; i < 9; ++i) edge = std::nextafter(edge, high);
            return low < high && edge == high;
          },
          gen::vector(gen::finite<float>(), 2, 100)),
      // prestodb/presto#5645: the two zeros hash differently and so land in separate groups.
      hunt_in("two groups of zero",
              [](const std::vector<double>& xs) {
                const auto has = [&](double zero) {
                  return std::ranges::any_of(xs, [&](double x) { return same_bits(x, zero); });
                };
                return has(0.0) && has(-0.0);
              }),

      // ---- Text and Unicode ----

      // eemeli/yaml#692: text of several lines that opens with a space is indented wrongly.
      hunt_in("indented first line",
              [](const std::string& s) {
                return s.starts_with(' ') && s.find('\n') != npos &&
                       s.find_first_not_of(" \n") != npos;
              }),
      // nodeca/js-yaml#765: a document that is nothing but newlines cannot be loaded again.
      hunt_in("only newlines",
              [](const std::string& s) { return !s.empty() && s.find_first_not_of('\n') == npos; }),
      // dustin/go-jsonpointer#15: escapes are undone in the wrong order, so one key turns into
      // another.
      hunt_in("unescaped twice", [](const std::string& key) { return key.find("~1") != npos; }),
      // dhonus/jellyfin-tui#241: lowering U+0130 shifts byte offsets, which then cut through a
      // later character of several bytes.
      hunt_in("offsets shift when lowered",
              [](const std::string& s) {
                const std::size_t at = s.find("\xC4\xB0");
                if (at == npos) return false;
                for (std::size_t i = at + 2; i < s.size(); ++i) {
                  if (static_cast<unsigned char>(s[i]) >= 0x80) return true;
                }
                return false;
              }),
      // apache/commons-lang#1713: the shared prefix of two strings ends in half a surrogate pair.
      hunt_in("prefix splits a pair",
              [](const std::u16string& a, const std::u16string& b) {
                const auto [i, j] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
                if (i == a.begin() || i == a.end() || j == b.end()) return false;
                return *(i - 1) >= 0xD800 && *(i - 1) <= 0xDBFF;
              }),

      // ---- Dates and times ----

      // date-fns/date-fns#1642: counted from the first of March, a leap day adds a year too soon.
      hunt_in("a year older on leap day",
              [](Date born, Date today) {
                return born.ok() && today.ok() && born < today && born.month() == chr::March &&
                       born.day() == chr::day{1} && today.month() == chr::February &&
                       today.day() == chr::day{29};
              }),
      // date-fns/date-fns#3685: February 28 passes for the month's end in leap years too, so an
      // unfinished month is counted.
      hunt_in("February ends too soon",
              [](Date from, Date to) {
                return from.ok() && to.ok() && from < to && from.day() > chr::day{28} &&
                       to.year().is_leap() && to.month() == chr::February &&
                       to.day() == chr::day{28};
              }),
      // moment/moment#2839: days of week 53 that fall in January are parsed to an invalid date.
      hunt_in("week 53 in January",
              [](Date date) {
                return date.ok() && date.month() == chr::January &&
                       iso_week(chr::sys_days{date}) == 53;
              }),
      // date-fns/date-fns#4279: the sign is read from the hours, so a western offset with zero
      // hours turns eastern.
      hunt_in("offset of minus zero hours",
              [](chr::seconds offset) { return offset.count() <= -60 && offset.count() > -3600; }),
      // moment/luxon#214: seconds are rounded after the minutes are split off, and can show 60.
      hunt_in("sixty seconds shown",
              [](chr::milliseconds time) { return time.count() % 60000 >= 59500; }),

      // ---- Buffers and encodings ----

      // dandeliondeathray/DandelionWebSockets.jl#13: lengths that coincide with the two escape
      // codes give malformed frames.
      hunt_in(
          "length is an escape code",
          [](const std::string& payload) { return payload.size() == 126 || payload.size() == 127; },
          gen::bytes(0, 4096)),
      // microsoft/playwright#41143: the first length beyond 16 bits is given the short header.
      hunt_in(
          "first long frame", [](const std::string& payload) { return payload.size() == 65536; },
          gen::bytes(0, 100000)),
      // esp-cpp/espp#780: byte stuffing drops the last of 255 bytes when none of them is zero.
      hunt_in(
          "stuffing drops a byte",
          [](const std::string& data) { return data.size() == 255 && data.find('\0') == npos; },
          gen::bytes(0, 1024)),
      // gchq/CyberChef#2755: a short last group of zeros is abbreviated as though it were whole.
      hunt_in(
          "short group of zeros",
          [](const std::string& data) {
            const std::size_t tail = data.size() % 4;
            return tail != 0 && data.find_first_not_of('\0', data.size() - tail) == npos;
          },
          gen::bytes(0, 512)),
      // Unto-Labs/thru#47: a run of bits too long for one 16-bit count comes back partly flipped.
      hunt_in(
          "split run of bits flips",
          [](const std::string& bitmap) { return longest_bit_run(bitmap) > 65535; },
          gen::bytes(0, 16384)),
      // coastalwhite/cobs-rs#1: the delimiter leaks into the output when a distance between
      // delimiters has the delimiter's own value.
      hunt_in(
          "distance equals delimiter",
          [](const std::string& data, std::uint8_t marker) {
            std::size_t distance = 1;
            for (const char c : data) {
              if (static_cast<std::uint8_t>(c) != marker) {
                ++distance;
              } else if (std::exchange(distance, std::size_t{1}) == marker) {
                return true;
              }
            }
            return distance == marker;
          },
          gen::bytes(0, 200), gen::any<std::uint8_t>()),

      // ---- Maps, sets and sequences ----

      // nextgenhealthcare/connect#5314: a viewer merges entries whose keys differ in case alone.
      hunt_in("keys differ in case",
              [](const std::map<std::string, std::int32_t>& entries) {
                std::set<std::string> shown;
                for (const auto& entry : entries) shown.insert(ascii_lower(entry.first));
                return shown.size() < entries.size();
              }),
      // RoaringBitmap/RoaringBitmap#475: iteration never stops if a run of four or more members
      // reaches the largest signed 32-bit value.
      hunt_in("run up to the signed limit",
              [](const std::set<std::uint32_t>& members) {
                for (std::uint32_t back = 0; back < 4; ++back) {
                  if (!members.contains(0x7FFFFFFFu - back)) return false;
                }
                return true;
              }),
      // whitequark/ipaddr.js#155: the first run of zero groups is elided though a later is longer.
      hunt_in("wrong zero run elided",
              [](const std::array<std::uint16_t, 8>& groups) {
                int first = 0;
                int run = 0;
                for (const std::uint16_t group : groups) {
                  if (group == 0) {
                    if (++run > first && first != 0) return true;
                  } else {
                    if (first == 0 && run >= 2) first = run;
                    run = 0;
                  }
                }
                return false;
              }),
      // jeffparsons/rangemap#24: overwriting the tail of a range and then restoring it leaves two
      // pieces that should have joined.
      hunt_in("restored tail stays apart",
              [](const std::vector<Insert>& inserts) {
                for (std::size_t i = 2; i < inserts.size(); ++i) {
                  const auto whole = ends(inserts[i - 2]);
                  const auto tail = ends(inserts[i - 1]);
                  const std::uint8_t value = std::get<2>(inserts[i - 2]);
                  if (whole.first < tail.first && whole.second == tail.second &&
                      ends(inserts[i]) == tail && std::get<2>(inserts[i - 1]) != value &&
                      std::get<2>(inserts[i]) == value) {
                    return true;
                  }
                }
                return false;
              }),

      // ---- Nested containers ----

      // golang/go#39119: a record of one empty field is written as a blank line and then skipped.
      hunt_in(
          "lone empty field",
          [](const std::vector<Strings>& rows) {
            return std::ranges::any_of(
                rows, [](const Strings& row) { return row.size() == 1 && row[0].empty(); });
          },
          gen::vector(gen::vector(gen::ascii(0, 200), 1, 10), 0, 10)),
      // rexxars/eventsource-parser#17: a CR LF divided between two chunks counts as two line ends.
      hunt_in(
          "line end across chunks",
          [](const Strings& chunks) {
            bool after_cr = false;
            for (const std::string& chunk : chunks) {
              if (chunk.empty()) continue;
              if (after_cr && chunk.front() == '\n') return true;
              after_cr = chunk.back() == '\r';
            }
            return false;
          },
          gen::vector(gen::ascii(0, 1024), 0, 50)),
      // ClickHouse/ClickHouse#110365: a batch of nested arrays is refused if each row is empty.
      hunt_in(
          "every row is empty",
          [](const std::vector<Lists>& rows) {
            return !rows.empty() &&
                   std::ranges::all_of(rows, [](const Lists& row) { return row.empty(); });
          },
          gen::vector(gen::vector(gen::vector(gen::any<std::int32_t>(), 0, 10), 0, 20), 1, 30)),
      // scikit-hep/awkward#783: after an empty first row, lazy loading loses innermost values.
      hunt_in(
          "empty first row hides data",
          [](const std::vector<Lists>& rows) {
            if (rows.empty() || !rows.front().empty()) return false;
            for (const Lists& row : rows) {
              for (const auto& list : row) {
                if (!list.empty()) return true;
              }
            }
            return false;
          },
          gen::vector(gen::vector(gen::vector(gen::any<std::int32_t>(), 0, 4), 0, 150), 0, 8)),
      // laysakura/trie-rs#32: a new key is lost if a longer key that begins with it came first.
      hunt_in("prefix inserted late",
              [](const Strings& keys) {
                std::set<std::string> earlier;
                for (const std::string& key : keys) {
                  const auto next = earlier.lower_bound(key);
                  if (!key.empty() && next != earlier.end() && *next != key &&
                      next->starts_with(key)) {
                    return true;
                  }
                  earlier.insert(key);
                }
                return false;
              }),
      // oap-project/gazelle_plugin#1104: grouping glues the key columns together, so different
      // rows can share a group.
      hunt_in("glued keys collide",
              [](const std::vector<std::pair<std::string, std::string>>& rows) {
                std::map<std::string, std::size_t> splits;
                for (const auto& [a, b] : rows) {
                  if (splits.emplace(a + b, a.size()).first->second != a.size()) return true;
                }
                return false;
              }),
      // 3DGI/tyler#134: triangulation hangs on a ring that has the same vertex twice running.
      hunt_in(
          "vertex repeated in a ring",
          [](const std::vector<Ring>& rings) {
            const auto same = [](const Point& p, const Point& q) {
              return same_bits(p.first, q.first) && same_bits(p.second, q.second);
            };
            return std::ranges::any_of(rings, [&](const Ring& ring) {
              return std::adjacent_find(ring.begin(), ring.end(), same) != ring.end();
            });
          },
          gen::vector(gen::vector(gen::pair(gen::real<double>(-180.0, 180.0),
                                            gen::real<double>(-90.0, 90.0)),
                                  3, 40),
                      1, 5)),
      // sheredom/subprocess.h#100: an argument quoted for its space swallows the closing quote if
      // it ends in a backslash.
      hunt_in("backslash eats the quote",
              [](const Strings& arguments) {
                return std::ranges::any_of(arguments, [](const std::string& argument) {
                  return argument.ends_with('\\') && argument.find(' ') != npos;
                });
              }),
      // FasterXML/jackson-core#1361: a tilde that ends a path segment hides the next separator.
      hunt_in("tilde hides a separator",
              [](const Strings& segments) {
                for (std::size_t i = 0; i + 1 < segments.size(); ++i) {
                  if (segments[i].ends_with('~')) return true;
                }
                return false;
              }),
  };
}

}  // namespace bench
