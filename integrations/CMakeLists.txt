lawful_library(runner SOURCES runner.cc runner_display.cc runner_flags.cc
  USES lawful supervisor NEEDS absl::str_format absl::strings Threads::Threads)
lawful_library(catch2 SOURCES catch2.cc USES lawful supervisor NEEDS absl::strings)
lawful_library(fuzz SOURCES fuzz.cc USES lawful)

# Static, so that it shares the one GoogleTest that the program links.
if(LAWFUL_GTEST AND TARGET GTest::gtest)
  lawful_library(gtest STATIC SOURCES gtest_interception.cc gtest_register.cc gtest_run.cc
    USES lawful supervisor NEEDS absl::strings)
  target_link_libraries(lawful_gtest PUBLIC GTest::gtest)
endif()
