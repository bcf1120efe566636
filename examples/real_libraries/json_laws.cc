#include <lawful/catalogue/comparisons.h>

#include <nlohmann/json.hpp>
#include <utility>

namespace gen = lawful::gen;
using Json = nlohmann::json;

namespace {

template <class T>
lawful::Gen<Json> as_json(const lawful::Gen<T>& values) {
  return values.map([](const T& value) { return Json(value); });
}

lawful::Gen<Json> documents() {
  const auto leaf = gen::choice(gen::constant(Json()), as_json(gen::any<bool>()),
                                as_json(gen::any<std::int32_t>()), as_json(gen::string()));
  return gen::recursive(leaf, [](const lawful::Gen<Json>& inner) {
    return gen::choice(as_json(gen::vector(inner)), as_json(gen::map_of(gen::string(), inner)));
  });
}

}  // namespace

lawful::Suite json_laws() {
  const auto compares = [](std::int64_t a, std::uint64_t b) {
    LAWFUL_ASSERT((Json(a) < Json(b)) == std::cmp_less(a, b));
    LAWFUL_ASSERT((Json(a) == Json(b)) == std::cmp_equal(a, b));
  };
  return lawful::Suite(
             "json",
             {lawful::law("integers compare as integers", gen::any<std::int64_t>().named("a"),
                          gen::any<std::uint64_t>().named("b"), compares),
              lawful::round_trip(
                  "parse undoes dump", documents(), [](const Json& json) { return json.dump(); },
                  [](const std::string& text) { return Json::parse(text); })})
      .include(lawful::strict_weak_order_laws(std::less<Json>(), documents()).named("json"));
}
