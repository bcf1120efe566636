include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lawful)

# Four parts, so that a user loads only those whose dependencies they have.
get_property(engine GLOBAL PROPERTY lawful_targets)
set(contracts lawful_reporting lawful_contracts)
foreach(part gtest protobuf)
  set(${part} "")
  if(TARGET lawful_${part})
    set(${part} lawful_${part})
  endif()
endforeach()
list(REMOVE_ITEM engine ${contracts} ${gtest} ${protobuf})
foreach(part contracts engine gtest protobuf)
  if(${part})
    install(TARGETS ${${part}} EXPORT lawful_${part})
    install(EXPORT lawful_${part} NAMESPACE lawful:: DESTINATION ${package_folder})
  endif()
endforeach()

get_property(headers GLOBAL PROPERTY lawful_headers)
list(REMOVE_DUPLICATES headers)
install(DIRECTORY ${headers} TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC FILES_MATCHING PATTERN *.md)

configure_package_config_file(cmake/lawfulConfig.cmake.in lawfulConfig.cmake INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(lawfulConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/discover.cmake cmake/instrument.cmake cmake/protobuf.cmake ${PROJECT_BINARY_DIR}/lawfulConfig.cmake
              ${PROJECT_BINARY_DIR}/lawfulConfigVersion.cmake DESTINATION ${package_folder})

function(lawful_pkg_config name libs requires)
  set(here ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH include_folder ${here} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(CONFIGURE OUTPUT ${name}.pc @ONLY CONTENT [[
Name: @name@
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Requires: @requires@
Cflags: -I${pcfiledir}/@include_folder@
Libs: -L${pcfiledir}/.. @libs@
]])
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

lawful_pkg_config(lawful-contracts "-llawful_contracts -llawful_reporting" "")
if(LAWFUL_ENGINE)
  if(NOT BUILD_SHARED_LIBS)
    set(abseil "absl_str_format absl_strings absl_time")
  endif()
  if(WIN32)
    set(system "-lshell32 -lshlwapi")
  else()
    set(system -ldl)
  endif()
  lawful_pkg_config(lawful "-llawful_lawful -Wl,-u,${lawful_symbol_prefix}lawful_sanitizer_hooks -llawful_hooks -llawful_engine -llawful_generators -llawful_shrink -pthread ${system}" "lawful-contracts ${abseil}")
  set(supervisor "-Wl,-u,${lawful_symbol_prefix}lawful_before_main -llawful_supervisor")
  lawful_pkg_config(lawful-runner "-llawful_runner ${supervisor}" lawful)
  lawful_pkg_config(lawful-adapter "-llawful_adapter ${supervisor}" lawful)
  lawful_pkg_config(lawful-catch2 -llawful_catch2 lawful-adapter)
  lawful_pkg_config(lawful-fuzz -llawful_fuzz lawful)
  if(TARGET lawful_threads)
    lawful_pkg_config(lawful-coverage "${lawful_coverage_flags} -llawful_coverage" "")
    lawful_pkg_config(lawful-threads "${lawful_threads_flags} -llawful_threads" lawful)
  endif()
  if(gtest)
    lawful_pkg_config(lawful-gtest -llawful_gtest "lawful-adapter gtest")
  endif()
  if(protobuf)
    lawful_pkg_config(lawful-protobuf -llawful_protobuf "lawful protobuf")
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME liblawful-dev)
  set(CPACK_PACKAGE_CONTACT "The Lawful maintainers")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libabsl-dev)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libgtest-dev)
  include(CPack)
endif()
