# run.py builds these with g++ and with clang. Only clang has libFuzzer and llvm-cov.
function(guided_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS;LINKS")
  add_executable(${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_include_directories(${name} PRIVATE ../../tests ../../generators/reporting/include)
  target_compile_options(${name} PRIVATE -O2 -DNDEBUG ${arg_FLAGS})
  target_link_libraries(${name} PRIVATE ${arg_LINKS} ${arg_FLAGS})
endfunction()

# RapidJSON 1.1.0 has an error in a member that nothing calls.
set_source_files_properties(parse_rapidjson.cc PROPERTIES
  COMPILE_OPTIONS "-w;$<IF:$<CXX_COMPILER_ID:Clang>,-fdelayed-template-parsing,-Wno-template-body>")

set(puzzles ../../tests/guided/classics.cc ../../tests/guided/parsers.cc ../../tests/guided/protocols.cc aside.cc)
set(libraries json rapidjson toml fmt regex)

guided_program(guided_climbs SOURCES climbs.cc ../../tests/guided/climbs.cc LINKS lawful::lawful)
guided_program(guided_puzzles SOURCES puzzles.cc ${puzzles} LINKS lawful::lawful)
lawful_instrument(guided_puzzles COVERAGE)
foreach(library ${libraries})
  guided_program(guided_${library} SOURCES parse_by_law.cc parse_${library}.cc LINKS lawful::runner)
  lawful_instrument(guided_${library} COVERAGE)
endforeach()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # System headers have no coverage.
  set(counted nlohmann/ rapidjson/ toml++/ fmt/ regex bits/regex)
  list(TRANSFORM counted PREPEND --no-system-header-prefix=)
  find_file(LAWFUL_REGEX_HEADER regex PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} REQUIRED)
  file(READ ${LAWFUL_REGEX_HEADER} header)
  string(REPLACE "#pragma GCC system_header" "" header "${header}")
  file(CONFIGURE OUTPUT counted/regex CONTENT "@header@" @ONLY)
  list(APPEND counted -I${CMAKE_CURRENT_BINARY_DIR}/counted -w)
  guided_program(peer_puzzles SOURCES puzzles_peer.cc ${puzzles} FLAGS -fsanitize=fuzzer -DFOR_PEER)
  foreach(library ${libraries})
    guided_program(peer_${library} SOURCES parse_by_peer.cc parse_${library}.cc FLAGS -fsanitize=fuzzer)
    guided_program(count_${library} SOURCES parse_by_peer.cc parse_${library}.cc LINKS -fsanitize=fuzzer -fprofile-instr-generate)
    target_compile_options(count_${library} PRIVATE -O0 -fprofile-instr-generate -fcoverage-mapping ${counted})
  endforeach()
endif()
