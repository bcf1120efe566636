# lawful_instrument(<target> [COVERAGE] [THREADS])
#
# Compiles a test, or a library under test, so that Lawful can steer by its branches and comparisons,
# or can choose when its threads run.
function(lawful_instrument target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COVERAGE;THREADS" "" "")
  if(ARGC EQUAL 1 OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "lawful_instrument takes a target and then COVERAGE, THREADS or both, not `${ARGN}`.")
  endif()
  if(MSVC OR (arg_THREADS AND NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"))
    message(FATAL_ERROR "lawful_instrument needs GCC or Clang, and for THREADS, Linux. Leave it out of other builds.")
  endif()
  get_target_property(type ${target} TYPE)
  # Properties, as target_link_libraries cannot know which of its two forms the target has used.
  if(arg_COVERAGE)
    set(options -fsanitize-coverage=trace-pc,trace-cmp)
    foreach(function memcmp bcmp strcmp strncmp strcasecmp strncasecmp strstr strchr memchr)
      list(APPEND options -fno-builtin-${function})
    endforeach()
    # GCC would still put some short comparisons inline, and join several tests in one, out of sight.
    set(for_gcc -fno-optimize-strlen --param=builtin-string-cmp-inline-length=0 -fno-tree-reassoc)
    if(NOT type STREQUAL "INTERFACE_LIBRARY")
      set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES lawful::coverage)
    endif()
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<BUILD_INTERFACE:lawful::coverage>)
  endif()
  if(arg_THREADS)
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,]*(address|thread|memory|leak)")
      message(FATAL_ERROR "lawful_instrument(${target} THREADS) cannot be used with the ${CMAKE_MATCH_1} sanitizer. "
                          "Leave it out of that build.")
    endif()
    # With link-time optimisation, GCC would add the hooks only if ThreadSanitizer itself were linked.
    # From DWARF 5, the addr2line of binutils 2.40 can name the wrong file.
    list(APPEND options -fsanitize=thread -gdwarf-4 -fno-lto)
    list(APPEND for_gcc -Wno-tsan -U__SANITIZE_THREAD__ -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset)
    if(type MATCHES "SHARED|MODULE")
      target_link_options(${target} PRIVATE LINKER:--wrap=memcpy,--wrap=memmove,--wrap=memset)
    endif()
    # Only the program may have the scheduler. A shared library finds it there.
    set(scheduler $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:lawful::threads>)
    if(type STREQUAL "EXECUTABLE")
      set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES lawful::threads)
    endif()
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<BUILD_INTERFACE:${scheduler}>)
  endif()
  if(type STREQUAL "INTERFACE_LIBRARY")
    set(scope INTERFACE)
  else()
    set(scope PRIVATE)
  endif()
  target_compile_options(${target} ${scope}
    "$<$<COMPILE_LANGUAGE:C,CXX>:${options}>"
    "$<$<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:${for_gcc}>")
endfunction()
