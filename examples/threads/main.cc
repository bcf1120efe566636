// A race and a deadlock that ordinary runs hardly ever show. Both are found in a few cases, shrink
// and replay. All that it takes is `lawful_instrument(example_threads THREADS)`.
#include <lawful/runner.h>

#include <mutex>
#include <thread>

namespace {

class Account {
 public:
  explicit Account(int balance) : balance_(balance) {}

  int balance() {
    const std::lock_guard lock(mutex_);
    return balance_;
  }

  // The balance may change between the look and the withdrawal.
  void withdraw(int amount) {
    if (balance() < amount) return;
    const std::lock_guard lock(mutex_);
    balance_ -= amount;
  }

  // Two payments in opposite directions take the locks in opposite orders.
  void pay(Account& other, int amount) {
    const std::lock_guard own(mutex_);
    const std::lock_guard others(other.mutex_);
    balance_ -= amount;
    other.balance_ += amount;
  }

 private:
  std::mutex mutex_;
  int balance_;
};

void is_never_overdrawn(int balance, int amount) {
  Account account(balance);
  std::jthread other([&] { account.withdraw(amount); });
  account.withdraw(amount);
  other.join();
  LAWFUL_ASSERT(account.balance() >= 0);
}

void can_pay_both_ways() {
  Account left(100);
  Account right(100);
  const std::jthread other([&] { right.pay(left, 1); });
  left.pay(right, 1);
}

}  // namespace

int main(int argc, char** argv) {
  const auto money = lawful::gen::integer(0, 1000);
  return lawful::run(argc, argv,
                     {lawful::law("an account is never overdrawn", money.named("balance"),
                                  money.named("amount"), is_never_overdrawn),
                      lawful::law("two accounts can pay each other", can_pay_both_ways)});
}
