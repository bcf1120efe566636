lawful_library(reporting SOURCES difference.cc failure.cc names.cc printer.cc utf8.cc)
