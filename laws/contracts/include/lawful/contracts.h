// Design by contract, for production code. It needs neither the engine nor a test framework.
//
//   int Account::withdraw(int amount) {
//     LAWFUL_KEEPS_INVARIANTS();
//     LAWFUL_PRE("covered", amount <= balance_);
//     return lawful::ensure([&] { return balance_ -= amount; },
//                           [&, before = lawful::old(balance_)](int left) {
//                             LAWFUL_POST("takes the amount", left == *before - amount);
//                           });
//   }
#pragma once

#include "lawful/contracts/attempt.h"      // IWYU pragma: export
#include "lawful/contracts/quantifiers.h"  // IWYU pragma: export
#include "lawful/contracts/statements.h"   // IWYU pragma: export
#include "lawful/contracts/values.h"       // IWYU pragma: export
#include "lawful/contracts/violation.h"    // IWYU pragma: export
