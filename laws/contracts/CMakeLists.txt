if(MSVC)
  set(of_compiler _msvc)
endif()
lawful_library(contracts SOURCES bases${of_compiler}.cc core.cc hidden.cc invariants.cc raise.cc registry.cc watch.cc USES reporting)
