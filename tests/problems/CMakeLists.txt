add_library(problems STATIC assorted.cc challenges.cc kinds.cc random_generators.cc sets.cc tuning.cc
  everyday/containers.cc everyday/documents.cc everyday/numbers.cc everyday/text.cc
  wild/commands.cc wild/shapes_and_numbers.cc wild/text.cc wild/trees.cc)
target_precompile_headers(problems PRIVATE problem.h)
target_include_directories(problems PUBLIC ..)
target_link_libraries(problems PUBLIC lawful::lawful)
lawful_warnings(problems)
