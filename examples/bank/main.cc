// The contracts are the only oracle: there is no model, and no assertion outside the class.
#include <lawful/contract_laws.h>
#include <lawful/runner.h>

#include <ostream>

namespace {

class Account {
 public:
  static constexpr long bonus_limit = 10'000;
  static constexpr long largest_deposit = 1'000'000;

  explicit Account(long opening) : balance_(opening), paid_in_(opening) { invariants(); }

  void deposit(long amount) {
    LAWFUL_KEEPS_INVARIANTS();
    LAWFUL_PRE("a sensible amount", lawful::between(amount, 1, largest_deposit));
    paid_in_ += amount;
    balance_ +=
        amount > bonus_limit ? amount + 1 : amount;  // The bug: a bonus that nobody pays for.
  }

  void withdraw(long amount) {
    LAWFUL_KEEPS_INVARIANTS();
    LAWFUL_PRE("covered", lawful::between(amount, 1, balance_));
    balance_ -= amount;
  }

  friend std::ostream& operator<<(std::ostream& out, const Account& account) {
    return out << "Account(" << account.balance_ << ")";
  }

 private:
  void invariants() const { LAWFUL_INVARIANT("never overdrawn", balance_ >= 0); }
  void transitions(const Account& old) const {
    LAWFUL_TRANSITION("no_free_money", balance_ - old.balance_ <= paid_in_ - old.paid_in_);
  }

  long balance_;
  long paid_in_;
};

}  // namespace

int main(int argc, char** argv) {
  namespace gen = lawful::gen;
  const auto accounts = gen::build<Account>(gen::integer<long>(0, 1'000'000));
  return lawful::run(argc, argv,
                     {lawful::object_law("an account keeps its contracts", accounts,
                                         lawful::operation<&Account::deposit>(),
                                         lawful::operation<&Account::withdraw>())});
}
