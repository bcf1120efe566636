find_package(fmt REQUIRED)
find_package(Boost REQUIRED)
find_package(SQLite3 REQUIRED)

# example(<folder> SOURCES ... LINKS ...) builds the program examples/<folder>, the target example_<folder>.
function(example name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  list(TRANSFORM arg_SOURCES PREPEND ${name}/)
  add_executable(example_${name} ${arg_SOURCES})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE ${arg_LINKS})
  # Reports then name files as the repository does.
  target_compile_options(example_${name} PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  lawful_warnings(example_${name})
endfunction()

example(sort SOURCES sort_test.cc LINKS lawful::gtest GTest::gtest_main)
example(real_libraries SOURCES big_integer_laws.cc container_laws.cc format_laws.cc json_laws.cc main.cc
        LINKS lawful::runner lawful_json fmt::fmt Boost::headers)
example(vector_like SOURCES main.cc LINKS lawful::runner)
example(kv_store SOURCES main.cc sqlite_store.cc LINKS lawful::runner SQLite::SQLite3)
example(bank SOURCES main.cc LINKS lawful::runner)
example(tools SOURCES main.cc LINKS lawful::contracts)
example(fuzz SOURCES main.cc LINKS lawful::runner)
example(guided SOURCES main.cc LINKS lawful::runner)
lawful_instrument(example_guided COVERAGE)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(packet_fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.cc)
  target_link_libraries(packet_fuzzer PRIVATE lawful::fuzz -fsanitize=fuzzer)
  target_compile_options(packet_fuzzer PRIVATE -fsanitize=fuzzer)
  lawful_warnings(packet_fuzzer)
endif()
