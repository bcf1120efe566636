# Adds options that only GCC and Clang's own driver take.
function(lawful_gcc_options target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE ${ARGN})
  endif()
endfunction()

# Turns on Lawful's warnings for one of its own targets. They never reach a user's.
function(lawful_warnings target)
  # The Abseil of Debian 12 includes <ciso646>, of which libstdc++ warns even in a system header.
  lawful_gcc_options(${target} -Wall -Wextra -Wpedantic -Wconversion -Wno-cpp)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MINGW)
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
endfunction()

# Has whatever links the target take a function that nothing calls, and so the rest of its file.
function(lawful_keep target function)
  if(MSVC)
    target_link_options(${target} INTERFACE /INCLUDE:${function})
  else()
    target_link_options(${target} INTERFACE LINKER:-u,${lawful_symbol_prefix}${function})
  endif()
endfunction()

if(APPLE)
  set(lawful_symbol_prefix _)
  set(lawful_own_folder @loader_path)
else()
  set(lawful_own_folder $ORIGIN)
endif()

# lawful_library(<name> [STATIC] SOURCES ... [USES <Lawful targets>] [NEEDS <other targets>])
#
# Adds lawful::<name>, with the headers of the current folder. It sees the headers of what it USES
# and no others, which is what keeps each folder to those above it.
function(lawful_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STATIC" "" "SOURCES;USES;NEEDS")
  set(target lawful_${name})
  list(TRANSFORM arg_SOURCES PREPEND src/)
  list(TRANSFORM arg_USES PREPEND lawful::)
  # A DLL cannot share thread-local variables.
  if(arg_STATIC OR WIN32)
    set(type STATIC)
  endif()
  add_library(${target} ${type} ${arg_SOURCES})
  add_library(lawful::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
                        VERSION ${PROJECT_VERSION} INSTALL_RPATH ${lawful_own_folder}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_NEEDS})
  # A fused multiply-add would make the same seed give other reals on other processors.
  lawful_gcc_options(${target} -ffp-contract=off -fno-fast-math $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  if(LAWFUL_OPTIMIZE)
    lawful_gcc_options(${target} -O2 -ftree-vectorize)
  endif()
  if(MSVC)
    target_compile_options(${target} PUBLIC /Zc:preprocessor PRIVATE /utf-8 /fp:precise /bigobj)
  endif()
  lawful_warnings(${target})
  set_property(GLOBAL APPEND PROPERTY lawful_targets ${target})
  set_property(GLOBAL APPEND PROPERTY lawful_headers ${CMAKE_CURRENT_SOURCE_DIR}/include/)
endfunction()
