lawful_library(shrink
  SOURCES arithmetic.cc arrangement.cc bisect.cc candidates.cc decimal.cc deletion.cc integers.cc
          order.cc pairs.cc passes.cc reals.cc record.cc search.cc shrinker.cc subtrees.cc
  NEEDS $<BUILD_INTERFACE:lawful_xxhash>)
