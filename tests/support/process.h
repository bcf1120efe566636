// Runs real programs, in a clean shell and a folder of their own.
#pragma once

#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <string>
#include <vector>

#include "patterns.h"

// The code of a program that has called `abort`.
#ifdef _WIN32
inline constexpr int aborted = 3;
#else
inline constexpr int aborted = 128 + SIGABRT;
#endif

struct Ran {
  int code = 0;  // 128 plus the signal, if one ended it.
  std::string output;

  // The rest of the last line that holds `prefix`, less leading spaces.
  std::string after(const std::string& prefix) const;
  std::size_t count(const std::string& text) const;
};

class Process : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  Ran shell(const std::string& command) const;
  // Runs the tests of the GoogleTest subject that match `filter`.
  Ran gtest(const std::string& filter, const std::string& environment = "") const;
  Ran runner(const std::string& flags, const std::string& environment = "") const;

  std::vector<std::filesystem::path> saved_files(
      const std::filesystem::path& cache = ".lawful") const;
  void write(const std::filesystem::path& path, const std::string& text) const;
  std::string read(const std::filesystem::path& path) const;

  std::filesystem::path folder;
};

// A program that this build made.
std::string built(const std::string& path);
