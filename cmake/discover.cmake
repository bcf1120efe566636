# lawful_discover_laws(<target> [PREFIX <text>] [PROPERTIES <name> <value>...])
#
# Registers each law of a program that uses lawful::run as a CTest test. The list is read when
# CTest starts, so it is never out of date.
function(lawful_discover_laws target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PREFIX" "PROPERTIES")
  list(TRANSFORM arg_PROPERTIES REPLACE "(.+)" "[==[\\1]==]")
  list(JOIN arg_PROPERTIES " " properties)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}_laws)
  file(GENERATE OUTPUT ${script}$<CONFIG>.cmake CONTENT "
set(program [==[$<TARGET_FILE:${target}>]==])
execute_process(COMMAND \"\${program}\" --list OUTPUT_VARIABLE names RESULT_VARIABLE failed ERROR_QUIET)
if(NOT failed EQUAL 0)
  # This fails as the listing did, and shows why.
  add_test([==[${arg_PREFIX}${target}_cannot_list_its_laws]==] \"\${program}\" --list)
  set(names \"\")
endif()
# A name may hold semicolons and brackets, so the names are never made into a list.
while(names MATCHES \"^([^\\n]+)\\n(.*)$\")
  set(name \"\${CMAKE_MATCH_1}\")
  set(names \"\${CMAKE_MATCH_2}\")
  add_test(\"${arg_PREFIX}\${name}\" \"\${program}\" \"--filter=\${name}\")
  set_tests_properties(\"${arg_PREFIX}\${name}\" PROPERTIES
                       SKIP_REGULAR_EXPRESSION \"\\n0 passed, 0 failed, [^\\n]*\\n$\" ${properties})
endwhile()
")
  get_property(many_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(many_configurations)
    set(configuration "\${CTEST_CONFIGURATION_TYPE}")
  else()
    set(configuration ${CMAKE_BUILD_TYPE})
  endif()
  file(WRITE ${script}_include.cmake "include(\"${script}${configuration}.cmake\")\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script}_include.cmake)
endfunction()
