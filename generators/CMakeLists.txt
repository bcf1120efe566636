add_subdirectory(reporting)
if(LAWFUL_ENGINE)
  lawful_library(generators
    SOURCES byte_source.cc containers.cc generator.cc integer_picker.cc numbers.cc random_relations.cc
            random_source.cc real_picker.cc record_source.cc selection.cc source.cc structure.cc text.cc tree.cc
    USES shrink reporting
    NEEDS $<BUILD_INTERFACE:lawful_xxhash>)
endif()
