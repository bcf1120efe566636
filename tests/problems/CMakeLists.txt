add_library(problems STATIC assorted.cc challenges.cc everyday.cc kinds.cc random_generators.cc tuning.cc wild.cc)
target_include_directories(problems PUBLIC ..)
target_link_libraries(problems PUBLIC lawful::lawful)
lawful_warnings(problems)
