lawful_library(shrink
  SOURCES bisect.cc candidates.cc decimal.cc elements.cc integers.cc numbers.cc order.cc passes.cc reals.cc
          record.cc schedule.cc search.cc shrinker.cc
          arrangement.cc deletion.cc detours.cc families.cc lengths.cc lowering.cc patterns.cc subtrees.cc trades.cc
  NEEDS $<BUILD_INTERFACE:lawful_xxhash>)
