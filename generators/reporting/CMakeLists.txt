lawful_library(reporting SOURCES difference.cc failure.cc printer.cc utf8.cc)
