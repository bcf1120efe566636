// gen::any for Abseil's times, statuses, cords and 128-bit integers. Its containers need no header.
// Link the Abseil libraries of the types that you use.
#pragma once

#include <absl/numeric/int128.h>
#include <absl/status/status.h>
#include <absl/status/statusor.h>
#include <absl/strings/cord.h>
#include <absl/time/civil_time.h>
#include <absl/time/time.h>

#include <chrono>
#include <functional>

#include "lawful/gen.h"  // IWYU pragma: export

namespace lawful {
namespace detail {

template <class T>
concept CivilTime = OneOf<T, absl::CivilSecond, absl::CivilMinute, absl::CivilHour, absl::CivilDay,
                          absl::CivilMonth, absl::CivilYear>;

// A cord with one chunk for each piece. Appending the pieces themselves would join the short ones.
inline absl::Cord cord_of(const std::vector<std::string>& pieces) {
  if (pieces.size() == 1) return absl::Cord(pieces[0]);
  absl::Cord cord;
  for (const std::string& piece : pieces) {
    const auto held = std::make_shared<const std::string>(piece);
    absl::Cord chunk = absl::MakeCordFromExternal(*held, [held] {});
    chunk.Prepend(cord);
    cord = std::move(chunk);
  }
  return cord;
}

}  // namespace detail

// Each of these is a template, so that it costs nothing, and needs no library, until it is used.

template <std::same_as<absl::Duration> T>
struct Arbitrary<T> {
  static Gen<T> generator() {
    const auto exact = [](std::chrono::seconds whole, int nanoseconds, int quarters) {
      return absl::Seconds(whole.count()) + absl::Nanoseconds(nanoseconds + quarters / 4.0);
    };
    const auto nanoseconds = [](std::chrono::nanoseconds count) {
      return absl::Nanoseconds(count.count());
    };
    const Gen<std::chrono::seconds> seconds = gen::any<std::chrono::seconds>();
    // An infinity takes two choices, so that it is no simpler than a number of seconds.
    return gen::frequency<T>(
        {{6, seconds.map([=](std::chrono::seconds whole) { return exact(whole, 0, 0); })},
         {6, gen::any<std::chrono::nanoseconds>().map(nanoseconds)},
         {3,
          gen::build(exact, seconds, gen::integer<int>(0, 999'999'999), gen::integer<int>(0, 3))},
         {1, gen::build(std::multiplies(), gen::constant(absl::InfiniteDuration()),
                        gen::element({1, -1}))}});
  }
};

template <std::same_as<absl::Time> T>
struct Arbitrary<T> {
  static Gen<T> generator() {
    return gen::any<decltype(T() - T())>().map(
        [](absl::Duration since) { return absl::UnixEpoch() + since; });
  }
};

template <detail::CivilTime T>
struct Arbitrary<T> {
  static Gen<T> generator() {
    const auto civil = [](std::chrono::year_month_day date, int second) {
      const absl::CivilSecond midnight(int{date.year()}, unsigned{date.month()},
                                       unsigned{date.day()});
      return T(midnight + second);
    };
    constexpr bool has_clock =
        detail::OneOf<T, absl::CivilSecond, absl::CivilMinute, absl::CivilHour>;
    return gen::build(civil, gen::any<std::chrono::year_month_day>(),
                      gen::integer<int>(0, has_clock ? 24 * 60 * 60 - 1 : 0));
  }
};

template <detail::OneOf<absl::int128, absl::uint128> T>
  requires(!detail::Wide<T>)
struct Arbitrary<T> {
  static Gen<T> generator() {
    using Native =
        std::conditional_t<std::is_same_v<T, absl::int128>, detail::Int128, detail::Uint128>;
    return gen::any<Native>().map([](Native value) { return T(value); });
  }
};

// The enum has one more enumerator, which is not for use.
template <std::same_as<absl::StatusCode> T>
struct Arbitrary<T> {
  static Gen<T> generator() {
    return gen::integer<int>(0, static_cast<int>(T::kUnauthenticated)).map([](int code) {
      return static_cast<T>(code);
    });
  }
};

template <std::same_as<absl::Cord> T>
struct Arbitrary<T> {
  static Gen<T> generator() {
    return gen::choice(gen::bytes().map([](const std::string& bytes) { return T(bytes); }),
                       gen::vector(gen::bytes(1), 2).map(detail::cord_of));
  }
};

template <std::same_as<absl::Status> T>
struct Arbitrary<T> {
  static Gen<T> generator() {
    using Payloads = std::map<std::string, std::string>;
    const auto status = [](absl::StatusCode code, const std::string& message,
                           const std::optional<Payloads>& payloads) {
      T made(code, message);
      for (const auto& [url, bytes] : payloads.value_or(Payloads{}))
        made.SetPayload(url, absl::Cord(bytes));
      return made;
    };
    return gen::build(status, gen::any<decltype(T().code())>(), gen::utf8(),
                      gen::optional(gen::map_of(gen::regex("[a-z./]+"), gen::bytes(), 0, 3)));
  }
};

template <class T>
struct Arbitrary<absl::StatusOr<T>> {
  static Gen<absl::StatusOr<T>> generator() {
    using Status = std::remove_cvref_t<decltype(absl::StatusOr<T>().status())>;
    const auto errors =
        gen::any<Status>().filter([](const Status& status) { return !status.ok(); });
    return gen::choice(gen::build<absl::StatusOr<T>>(gen::any<T>()),
                       gen::build<absl::StatusOr<T>>(errors));
  }
};

}  // namespace lawful
