# Zig has Clang, and the headers and stubs of macOS's own libraries.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER zig cc -target aarch64-macos.14.0)
set(CMAKE_CXX_COMPILER zig c++ -target aarch64-macos.14.0)
set(CMAKE_CXX_FLAGS_INIT -fno-sanitize=undefined)
find_program(CMAKE_AR zig-ar REQUIRED)
find_program(CMAKE_RANLIB zig-ranlib REQUIRED)
set(CMAKE_INSTALL_NAME_TOOL true CACHE FILEPATH "Nothing is installed")
