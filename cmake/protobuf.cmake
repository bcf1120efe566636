# Newer releases have a package of their own, which links their Abseil. Debian's has none.
macro(lawful_find_protobuf)
  if(NOT TARGET protobuf::libprotobuf)
    find_package(protobuf CONFIG QUIET)
  endif()
  if(NOT TARGET protobuf::libprotobuf)
    find_package(Protobuf MODULE QUIET)
  endif()
endmacro()
