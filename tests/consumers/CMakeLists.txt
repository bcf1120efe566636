# A user's project. run.sh builds it against Lawful in each way that Lawful can be had.
cmake_minimum_required(VERSION 3.22...4.4)
project(consumer CXX)

if(LAWFUL_URL)
  find_package(GTest CONFIG REQUIRED)
  include(FetchContent)
  FetchContent_Declare(lawful GIT_REPOSITORY ${LAWFUL_URL} GIT_TAG main)
  FetchContent_MakeAvailable(lawful)
  if(TARGET example_sort OR TARGET engine_test)
    message(FATAL_ERROR "Lawful's tests and examples have leaked into its user's build.")
  endif()
else()
  find_package(lawful 0.1 REQUIRED ${COMPONENTS})
endif()

enable_testing()

function(program name)
  add_executable(${name} ${name}.cc)
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
  # Warnings in system headers are silent, and ours must be clean without that.
  set_target_properties(${name} PROPERTIES NO_SYSTEM_FROM_IMPORTED ON UNITY_BUILD OFF)
endfunction()

program(with_contracts lawful::contracts)
add_test(NAME contracts COMMAND with_contracts)

if(TARGET lawful::runner)
  program(with_runner lawful::runner)
  lawful_discover_laws(with_runner PREFIX "runner: " PROPERTIES LABELS laws)

  # Only the library is instrumented. In C++17, its strings are compared inside libstdc++.
  add_library(under_test under_test.cc)
  set_target_properties(under_test PROPERTIES CXX_STANDARD 17)
  lawful_instrument(under_test COVERAGE)
  program(with_guidance lawful::lawful under_test)
  add_test(NAME guidance COMMAND with_guidance)

  add_library(racy racy.cc)
  lawful_instrument(racy THREADS)
  program(with_threads lawful::lawful racy)
  add_test(NAME threads COMMAND with_threads)
endif()

if(TARGET lawful::gtest)
  program(with_gtest lawful::gtest GTest::gtest_main)
  include(GoogleTest)
  gtest_discover_tests(with_gtest)
endif()

if(WITH_CATCH2)
  find_package(Catch2 2 REQUIRED)
  foreach(part catch2 lawful)
    add_executable(catch2_with_${part} with_catch2.cc)
    target_link_libraries(catch2_with_${part} PRIVATE lawful::${part} Catch2::Catch2)
    add_test(NAME catch2_with_${part} COMMAND catch2_with_${part})
  endforeach()
  target_compile_definitions(catch2_with_catch2 PRIVATE WITH_ADAPTER)
endif()
