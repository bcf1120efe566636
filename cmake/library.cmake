# Turns on Lawful's warnings for one of its own targets. They never reach a user's.
function(lawful_warnings target)
  # The Abseil of Debian 12 includes <ciso646>, of which libstdc++ warns even in a system header.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wno-cpp)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
endfunction()

# lawful_library(<name> [STATIC] SOURCES ... [USES <Lawful targets>] [NEEDS <other targets>])
#
# Adds lawful::<name>, with the headers of the current folder. It sees the headers of what it USES
# and no others, which is what keeps each folder to those above it.
function(lawful_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STATIC" "" "SOURCES;USES;NEEDS")
  set(target lawful_${name})
  list(TRANSFORM arg_SOURCES PREPEND src/)
  list(TRANSFORM arg_USES PREPEND lawful::)
  if(arg_STATIC)
    set(type STATIC)
  endif()
  add_library(${target} ${type} ${arg_SOURCES})
  add_library(lawful::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
                        VERSION ${PROJECT_VERSION} INSTALL_RPATH "$ORIGIN"
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_NEEDS})
  # A fused multiply-add would make the same seed give other reals on other processors.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-semantic-interposition
                         "$<$<BOOL:${LAWFUL_OPTIMIZE}>:-O2;-ftree-vectorize>")
  lawful_warnings(${target})
  set_property(GLOBAL APPEND PROPERTY lawful_targets ${target})
  set_property(GLOBAL APPEND PROPERTY lawful_headers ${CMAKE_CURRENT_SOURCE_DIR}/include/)
endfunction()
