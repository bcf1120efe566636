lawful_library(text SOURCES difference.cc failure.cc printer.cc utf8.cc)
