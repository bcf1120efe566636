add_subdirectory(contracts)
if(LAWFUL_ENGINE)
  lawful_library(lawful SOURCES builders.cc conformance.cc contract_laws.cc machine.cc parallel_machine.cc suite.cc
    USES contracts hooks NEEDS Threads::Threads)
endif()
