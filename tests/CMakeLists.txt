include(GoogleTest)
add_subdirectory(problems)

function(test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINKS})
  lawful_warnings(${name})
endfunction()

# discover(<program> [NEED_TWO_PROCESSORS <filter>]) adds its tests. Those that match the filter run alone.
function(discover name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NEED_TWO_PROCESSORS" "")
  # Our own laws are seeded, and a saved case would only carry one run into the next.
  set(options DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES ENVIRONMENT LAWFUL_CACHE=off TIMEOUT 300)
  gtest_discover_tests(${name} TEST_FILTER "*-${arg_NEED_TWO_PROCESSORS}" ${options})
  if(arg_NEED_TWO_PROCESSORS)
    gtest_discover_tests(${name} TEST_FILTER ${arg_NEED_TWO_PROCESSORS} ${options} RUN_SERIAL ON)
  endif()
endfunction()

function(tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NEED_TWO_PROCESSORS" "")
  test_program(${name} ${arg_UNPARSED_ARGUMENTS} support)
  target_precompile_headers(${name} REUSE_FROM support)
  discover(${name} ${ARGN})
endfunction()

add_library(support STATIC support/patterns.cc support/process.cc support/support.cc
            support/$<IF:$<PLATFORM_ID:Windows>,windows,posix>_shell.cc)
target_include_directories(support PUBLIC .)
target_link_libraries(support PUBLIC lawful::gtest GTest::gmock GTest::gtest_main)
target_compile_definitions(support PUBLIC BUILD_FOLDER="${PROJECT_BINARY_DIR}")
if(LAWFUL_TEST_NATIVE_LIBRARIES)
  target_compile_definitions(support PUBLIC HAS_NATIVE_LIBRARIES)
endif()
if(CMAKE_CROSSCOMPILING AND NOT WIN32)
  target_compile_definitions(support PUBLIC CANNOT_START_PROGRAMS)
endif()
lawful_warnings(support)
target_precompile_headers(support PRIVATE support/support.h)

tests(shrink_test SOURCES shrink/explain_test.cc shrink/passes_test.cc shrink/search_test.cc LINKS problems)
target_include_directories(shrink_test PRIVATE ../shrink/src)

test_program(print_everyday SOURCES generators/print_everyday.cc LINKS lawful::generators)
add_custom_command(OUTPUT printed_samples.inc COMMAND print_everyday printed_samples.inc DEPENDS print_everyday)
if(LAWFUL_TEST_NATIVE_LIBRARIES)
  find_library(LAWFUL_RE2 re2 REQUIRED)
endif()
tests(generators_test
  SOURCES generators/combinators_test.cc generators/compile_back_test.cc generators/reach_test.cc generators/regex_test.cc
          generators/abseil_test.cc generators/made_test.cc generators/types_test.cc
          generators/show_test.cc generators/values_test.cc printed_samples.inc
  LINKS absl::btree absl::cord absl::flat_hash_set absl::inlined_vector absl::statusor absl::str_format absl::time ${LAWFUL_RE2})
target_include_directories(generators_test SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

tests(engine_test
  SOURCES engine/channel_test.cc engine/examples_test.cc engine/golden_test.cc engine/replay_test.cc
          engine/small_cases_test.cc engine/threads_test.cc engine/time_test.cc engine/verdict_test.cc
  LINKS problems)
target_include_directories(engine_test PRIVATE ../engine/src)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(guided)
endif()
if(TARGET lawful::threads AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize=")
  add_subdirectory(schedules)
endif()

tests(laws_test NEED_TWO_PROCESSORS ParallelMachine.FindsALost*:ParallelMachine.RunsOnly*
  SOURCES laws/catalogue_test.cc laws/containers_test.cc laws/contract_laws_test.cc laws/contracts_test.cc laws/libraries_test.cc
          laws/invariants_test.cc laws/machine_test.cc laws/suite_test.cc
  LINKS absl::btree absl::flat_hash_map absl::inlined_vector lawful_json library_headers)

tests(integrations_test
  SOURCES integrations/catch2_test.cc integrations/crash_test.cc integrations/frameworks_test.cc integrations/fuzz_test.cc
          integrations/gtest_test.cc integrations/runner_test.cc integrations/saved_test.cc
          integrations/startup_test.cc $<$<PLATFORM_ID:Windows>:integrations/windows_test.cc>
  LINKS lawful::fuzz lawful_json)
if(LAWFUL_TEST_NATIVE_LIBRARIES)
  add_library(shop_proto OBJECT integrations/protos/shop.proto)
  protobuf_generate(TARGET shop_proto APPEND_PATH)
  target_include_directories(shop_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(shop_proto PUBLIC protobuf::libprotobuf)
  tests(protobuf_test SOURCES integrations/protobuf_test.cc LINKS lawful::protobuf shop_proto)
endif()
test_program(gtest_subject SOURCES integrations/subjects/gtest_subject.cc
  LINKS lawful::gtest lawful::runner GTest::gmock GTest::gtest_main)
test_program(runner_subject SOURCES integrations/subjects/runner_subject.cc LINKS lawful::runner)
test_program(startup_subject SOURCES integrations/subjects/startup_subject.cc LINKS lawful::gtest)
test_program(catch2_subject SOURCES integrations/subjects/catch2_subject.cc LINKS lawful::catch2 library_headers)
foreach(name doctest boost)
  test_program(${name}_subject SOURCES integrations/subjects/${name}_subject.cc LINKS lawful::adapter library_headers)
endforeach()
foreach(name catch2 doctest boost)
  target_compile_options(${name}_subject PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)  # For their own macros.
endforeach()

# The rest need the compiler, its sanitizers or its tools where the tests run.
if(CMAKE_CROSSCOMPILING OR WIN32)
  return()
endif()

if(CMAKE_CXX_FLAGS MATCHES "sanitize=")
  target_compile_definitions(support PUBLIC HAS_SANITIZER)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  test_program(covered_subject SOURCES integrations/subjects/runner_subject.cc LINKS lawful::runner --coverage)
  target_compile_options(covered_subject PRIVATE --coverage)
  set_target_properties(covered_subject PROPERTIES UNITY_BUILD OFF)
  string(REGEX REPLACE "[cg]\\+\\+([^/]*)$" "gcov\\1" gcov ${CMAKE_CXX_COMPILER})
  set_property(SOURCE integrations/crash_test.cc APPEND PROPERTY COMPILE_DEFINITIONS HAS_COVERED_SUBJECT GCOV="${gcov}")
endif()

target_sources(integrations_test PRIVATE integrations/checks_test.cc integrations/compile_test.cc)
set(includes "-I$<JOIN:$<TARGET_PROPERTY:lawful_runner,INTERFACE_INCLUDE_DIRECTORIES>, -I>")
set(all_errors $<$<CXX_COMPILER_ID:Clang>:-ferror-limit=0>)
set_source_files_properties(integrations/checks_test.cc integrations/compile_test.cc PROPERTIES
  COMPILE_DEFINITIONS "COMPILE_COMMAND=\"${CMAKE_CXX_COMPILER} -std=c++20 ${all_errors} ${includes}\";CONTRACTS_INCLUDE=\"${PROJECT_SOURCE_DIR}/laws/contracts/include\"")

# A program can have only one of these two, so a build that has either makes only that one.
function(sanitized_subject name sanitizers rival)
  if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize=${rival}")
    test_program(${name}_subject SOURCES integrations/subjects/sanitized_subject.cc LINKS lawful::runner -fsanitize=${sanitizers})
    target_compile_options(${name}_subject PRIVATE -fsanitize=${sanitizers} -fsanitize-recover=undefined)
    string(TOUPPER "HAS_${name}_SUBJECT" flag)
    set_property(SOURCE integrations/crash_test.cc APPEND PROPERTY COMPILE_DEFINITIONS ${flag})
  endif()
endfunction()
sanitized_subject(address address,undefined thread)
sanitized_subject(thread thread address)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  test_program(reader_fuzzer SOURCES engine/reader_fuzzer.cc LINKS lawful::lawful -fsanitize=fuzzer)
  set_target_properties(reader_fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
