#include <sqlite3.h>

#include <stdexcept>

#include "store.h"

namespace {

class SqliteStore final : public Store {
 public:
  SqliteStore() {
    sqlite3* opened = nullptr;
    const int code = sqlite3_open(":memory:", &opened);
    database_.reset(opened);
    expect(code == SQLITE_OK);
    execute("CREATE TABLE store (key BLOB PRIMARY KEY, value INTEGER)");
  }

  void put(const std::string& key, int value) override {
    execute("REPLACE INTO store VALUES (?1, ?2)", key, value);
  }
  std::optional<int> get(const std::string& key) override {
    return execute("SELECT value FROM store WHERE key = ?1", key);
  }
  void erase(const std::string& key) override { execute("DELETE FROM store WHERE key = ?1", key); }
  void reset() override { execute("DELETE FROM store"); }

 private:
  void expect(bool succeeded) const {
    if (!succeeded) throw std::runtime_error(sqlite3_errmsg(database_.get()));
  }

  // Returns the first column of the first row, if there is one.
  std::optional<int> execute(const char* sql, const std::string& key = {}, int value = 0) {
    sqlite3_stmt* prepared = nullptr;
    expect(sqlite3_prepare_v2(database_.get(), sql, -1, &prepared, nullptr) == SQLITE_OK);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared,
                                                                          sqlite3_finalize);
    const int parameters = sqlite3_bind_parameter_count(prepared);
    expect(parameters < 1 ||
           sqlite3_bind_blob64(prepared, 1, key.data(), key.size(), nullptr) == SQLITE_OK);
    expect(parameters < 2 || sqlite3_bind_int(prepared, 2, value) == SQLITE_OK);
    const int code = sqlite3_step(prepared);
    expect(code == SQLITE_ROW || code == SQLITE_DONE);
    return code == SQLITE_ROW ? std::optional(sqlite3_column_int(prepared, 0)) : std::nullopt;
  }

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_{nullptr, sqlite3_close};
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store() { return std::make_unique<SqliteStore>(); }
