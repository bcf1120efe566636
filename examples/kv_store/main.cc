// One state machine, on three stores that are chosen at run time.
#include <lawful/runner.h>

#include "store.h"

namespace {

class MapStore : public Store {
 public:
  void put(const std::string& key, int value) override { entries_[key] = value; }
  std::optional<int> get(const std::string& key) override {
    return entries_.contains(key) ? std::optional(entries_[key]) : std::nullopt;
  }
  void erase(const std::string& key) override { entries_.erase(key); }
  void reset() override { entries_.clear(); }

 private:
  std::map<std::string, int> entries_;
};

class StickyStore final : public MapStore {
 public:
  void reset() override {}
};

}  // namespace

int main(int argc, char** argv) {
  return lawful::run(argc, argv,
                     {store_laws(std::make_unique<MapStore>).named("map"),
                      store_laws(open_sqlite_store).named("SQLite"),
                      store_laws(std::make_unique<StickyStore>).named("sticky")});
}
