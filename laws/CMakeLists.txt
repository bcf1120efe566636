if(LAWFUL_ENGINE)
  lawful_library(lawful SOURCES suite.cc USES engine NEEDS Threads::Threads)
endif()
