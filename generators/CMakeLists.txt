add_subdirectory(reporting)
if(LAWFUL_ENGINE)
  lawful_library(generators
    SOURCES byte_chooser.cc containers.cc enumerating_chooser.cc function.cc generator.cc making.cc
            narrator.cc numbers.cc record_chooser.cc retrace.cc selection.cc source.cc structure.cc text.cc tree.cc
            random/branches.cc random/calendar.cc random/chooser.cc random/integer_picker.cc random/lengths.cc
            random/real_picker.cc random/relations.cc random/words.cc regex/parser.cc regex/regex.cc
    USES shrink reporting
    NEEDS $<BUILD_INTERFACE:lawful_xxhash>)
endif()
