add_subdirectory(contracts)
if(LAWFUL_ENGINE)
  lawful_library(lawful SOURCES builders.cc conformance.cc contract_laws.cc machine.cc parallel_machine.cc race.cc suite.cc
            catalogue/container_suite.cc catalogue/keyed_steps.cc catalogue/sequence_steps.cc
            catalogue/specimen.cc catalogue/step.cc catalogue/tracked.cc catalogue/whole_steps.cc
    USES contracts hooks NEEDS Threads::Threads)
endif()
