lawful_library(contracts SOURCES bases.cc core.cc invariants.cc raise.cc registry.cc watch.cc USES reporting)
