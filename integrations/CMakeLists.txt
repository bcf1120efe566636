lawful_library(runner SOURCES runner.cc runner_display.cc runner_flags.cc runner_xml.cc
  USES lawful supervisor NEEDS absl::str_format absl::strings Threads::Threads)
lawful_library(adapter SOURCES adapter.cc doctest.cc USES lawful supervisor NEEDS absl::strings)
lawful_library(catch2 SOURCES catch2.cc USES adapter NEEDS absl::strings)
lawful_library(fuzz SOURCES fuzz.cc USES lawful)

# Static, so that it shares the one GoogleTest that the program links.
if(LAWFUL_GTEST AND TARGET GTest::gtest)
  lawful_library(gtest STATIC SOURCES gtest_interception.cc gtest_register.cc gtest_run.cc
    USES adapter NEEDS absl::strings)
  target_link_libraries(lawful_gtest PUBLIC GTest::gtest)
endif()

# Static too, as a program must have only one protobuf.
if(LAWFUL_PROTOBUF AND TARGET protobuf::libprotobuf)
  lawful_library(protobuf STATIC SOURCES protobuf.cc protobuf_fields.cc protobuf_well_known.cc USES generators)
  target_link_libraries(lawful_protobuf PUBLIC protobuf::libprotobuf)
endif()
