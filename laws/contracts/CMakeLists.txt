lawful_library(contracts SOURCES core.cc registry.cc watch.cc USES reporting)
