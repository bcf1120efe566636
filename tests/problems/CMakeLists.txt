add_library(problems STATIC challenges.cc held_out.cc random_generators.cc tuning.cc)
target_include_directories(problems PUBLIC ..)
target_link_libraries(problems PUBLIC lawful::lawful)
lawful_warnings(problems)
