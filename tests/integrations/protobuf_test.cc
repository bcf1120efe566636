#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>
#include <lawful/protobuf.h>

#include "shop.pb.h"
#include "support/support.h"

namespace {

namespace pb = google::protobuf;
using shop::Item;
using shop::Order;

template <class M>
bool survives_the_wire(const M& message) {
  M parsed;
  return message.IsInitialized() && parsed.ParseFromString(message.SerializeAsString()) &&
         parsed.ByteSizeLong() == message.ByteSizeLong();
}

LAW_WITH(Protobuf, MakesValidMessages, (Options{.cases = 500, .seed = 1}), const Order& order) {
  EXPECT_TRUE(survives_the_wire(order));
}

// It is of proto2, with required fields and many types that hold each other.
LAW_WITH(Protobuf, SetsRequiredFields, (Options{.cases = 200, .seed = 1}),
         const pb::FileDescriptorProto& file) {
  EXPECT_TRUE(survives_the_wire(file));
}

LAW_WITH(Protobuf, MakesWellKnownTypesThatJsonTakes, (Options{.seed = 1}),
         const shop::Known& known) {
  std::string json;
  shop::Known parsed;
  ASSERT_TRUE(pb::util::MessageToJsonString(known, &json).ok());
  ASSERT_TRUE(pb::util::JsonStringToMessage(json, &parsed).ok());
  EXPECT_TRUE(pb::util::MessageDifferencer::Equals(known.wait(), parsed.wait()));
  EXPECT_TRUE(pb::util::MessageDifferencer::Equals(known.time(), parsed.time()));
}

TEST(Protobuf, ReachesEachKindOfFieldAndShrinksToIt) {
  const auto expect = [](auto fails, const std::string& text) {
    EXPECT_EQ(smallest(gen::any<Order>(), fails), "shop::Order{" + text + "}");
  };
  expect([](const Order&) { return true; }, "");
  expect([](const Order& order) { return order.state() != shop::NEW; }, "state: PAID");
  expect([](const Order& order) { return order.has_discount(); }, "discount: 0");
  expect([](const Order& order) { return order.barter().quantity() > 6; },
         "barter { quantity: 7 }");
  expect([](const Order& order) { return order.shelves().size() > 1; },
         "shelves { key: 0 value { } } shelves { key: 1 value { } }");
  expect(
      [](const Order& order) {
        return order.gift().parts_size() > 0 && order.gift().parts(0).parts_size() > 0;
      },
      "gift { parts { parts { } } }");
}

TEST(Protobuf, TakesAGeneratorForAField) {
  const Gen<int> few = gen::integer<int>(3, 5);
  const Gen<Order> orders = gen::message<Order>(
      gen::field("gift.quantity", few), gen::field("marks", gen::vector(gen::any<bool>(), 2, 2)),
      gen::field("state", gen::constant(shop::PAID)),
      gen::field("shop.Item.name", gen::regex("x+")));
  EXPECT_EQ(simplest(orders),
            R"(shop::Order{state: PAID marks: false marks: false gift { name: "x" quantity: 3 }})");
  const auto keeps_to_them = [](const Order& order) {
    return order.gift().quantity() <= 5 &&
           std::ranges::none_of(order.items(),
                                [](const Item& item) { return item.name().empty(); });
  };
  EXPECT_LAW(lawful::law("given", orders, keeps_to_them), {.cases = 300, .seed = 1});
  EXPECT_TRUE(reaches(orders, [](const Order& order) { return order.barter().quantity() > 5; }));
}

TEST(Protobuf, RefusesAGeneratorThatDoesNotFit) {
  const Gen<int> ints = gen::any<int>();
  EXPECT_MISUSE(gen::message<Order>(gen::field("gift.count", ints)), R"(no field "gift.count")");
  EXPECT_MISUSE(gen::message<Item>(gen::field("name", ints)), "shop.Item.name is of type string");
  EXPECT_MISUSE(gen::message<Order>(gen::field("gift", gen::any<Order>())), "of type shop.Item");
  EXPECT_MISUSE(gen::message<Order>(gen::field("state", gen::constant(pb::NULL_VALUE))),
                "of type enum");
  EXPECT_MISUSE(gen::message<Item>(gen::field("quantity", gen::vector(ints))), "is not repeated");
  EXPECT_MISUSE(gen::message<Item>(gen::field("quantity", ints), gen::field("quantity", ints)),
                "two generators");
  EXPECT_MISUSE(gen::message<Item>(gen::field("quantity", gen::constant(-1))).sample(1),
                "cannot hold -1");
}

}  // namespace
