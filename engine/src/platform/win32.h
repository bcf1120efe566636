// What the parts of the Windows side share with each other. Lawful's own text is UTF-8.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "system.h"

namespace lawful::detail::platform {

std::wstring wide(std::string_view text, UINT code_page = CP_UTF8);
std::string narrow(std::wstring_view text, UINT code_page = CP_UTF8);

// Throws the latest error, unless `has_worked`.
inline void check(bool has_worked, const std::string& what) {
  if (!has_worked)
    throw std::system_error(static_cast<int>(::GetLastError()), std::system_category(), what);
}

// Closes a handle at the end of its life.
inline std::shared_ptr<void> owned(HANDLE handle, const std::string& what) {
  check(handle != nullptr && handle != INVALID_HANDLE_VALUE, what);
  return {handle, ::CloseHandle};
}

// One word of a command line, as the C library takes it apart.
std::string in_quotes(std::string_view word);

// For a worker that is about to run the exit handlers, which may remove what the program still
// needs.
void keep_from_files();

// The signal that stands for an exception's code, or 0 if that is no crash.
int signal_for(DWORD code);

}  // namespace lawful::detail::platform
