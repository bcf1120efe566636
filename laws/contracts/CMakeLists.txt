lawful_library(contracts SOURCES bases.cc core.cc hidden.cc invariants.cc raise.cc registry.cc watch.cc USES reporting)
