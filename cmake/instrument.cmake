# lawful_instrument(<target> COVERAGE)
#
# Compiles a test, or a library under test, so that Lawful can steer by its branches and comparisons.
function(lawful_instrument target)
  if(NOT "${ARGN}" STREQUAL "COVERAGE")
    message(FATAL_ERROR "lawful_instrument takes a target and then COVERAGE, not `${ARGN}`.")
  endif()
  set(options -fsanitize-coverage=trace-pc,trace-cmp)
  foreach(function memcmp bcmp strcmp strncmp strcasecmp strncasecmp strstr strchr memchr)
    list(APPEND options -fno-builtin-${function})
  endforeach()
  # GCC would still put some short comparisons inline, and join several tests in one, out of sight.
  set(for_gcc -fno-optimize-strlen --param=builtin-string-cmp-inline-length=0 -fno-tree-reassoc)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    set(scope INTERFACE)
  else()
    set(scope PRIVATE)
    # A property, as target_link_libraries cannot know which of its two forms the target has used.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES lawful::coverage)
  endif()
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<BUILD_INTERFACE:lawful::coverage>)
  target_compile_options(${target} ${scope}
    "$<$<COMPILE_LANGUAGE:C,CXX>:${options}>"
    "$<$<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:${for_gcc}>")
endfunction()
