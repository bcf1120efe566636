#include <lawful/lawful.h>

#include <cstdio>
#include <thread>

void increment(int& count);

int main() {
  const auto adds_up = [] {
    int count = 0;
    std::thread first([&] { increment(count); });
    std::thread second([&] { increment(count); });
    first.join();
    second.join();
    return count == 2;
  };
  const lawful::Result result = lawful::check(lawful::law("adds up", adds_up), {.seed = 1});
  std::puts(lawful::report(result).c_str());
  return result.final_case.threads.table.find("racy.cc:1 PREEMPTED") == std::string::npos ? 1 : 0;
}
