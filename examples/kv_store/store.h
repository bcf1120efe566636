// A key-value store, and the one suite that every implementation must pass.
#pragma once

#include <lawful/machine.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

class Store {
 public:
  virtual ~Store() = default;
  virtual void put(const std::string& key, int value) = 0;
  virtual std::optional<int> get(const std::string& key) = 0;
  virtual void erase(const std::string& key) = 0;
  virtual void reset() = 0;
};

std::unique_ptr<Store> open_sqlite_store();

inline lawful::Suite store_laws(const std::function<std::unique_ptr<Store>()>& open) {
  namespace gen = lawful::gen;
  using Key = const std::string&;
  using Model = std::map<std::string, int>;
  using System = std::unique_ptr<Store>;
  const auto keys = gen::string_of("abc", 1, 2);

  const auto get = lawful::command("get")
                       .given(keys)
                       .run([](System& store, Key key) { return store->get(key); })
                       .check([](const Model& model, Key key, std::optional<int> found) {
                         LAWFUL_ASSERT(found == (model.contains(key) ? std::optional(model.at(key))
                                                                     : std::nullopt));
                       });
  const auto put = lawful::command("put")
                       .given(keys, gen::any<int>())
                       .run([](System& store, Key key, int value) { store->put(key, value); })
                       .update([](Model& model, Key key, int value) { model[key] = value; });
  const auto erase = lawful::command("erase")
                         .given(keys)
                         .run([](System& store, Key key) { store->erase(key); })
                         .update([](Model& model, Key key) { model.erase(key); });
  const auto reset =
      lawful::command("reset").run([](System& store) { store->reset(); }).update([](Model& model) {
        model.clear();
      });

  return {"store",
          {lawful::state_machine("behaves as a map", Model(), open, get, put, erase, reset)}};
}
