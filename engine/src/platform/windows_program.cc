// This process, and its files.
#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "win32.h"
// It needs the above.
#include <shlwapi.h>

namespace lawful::detail::platform {
namespace fs = std::filesystem;
namespace {

// A path that begins with this may be longer than 260 characters.
constexpr std::wstring_view long_prefix = LR"(\\?\)";

std::string random_name() {
  std::random_device device;
  return std::to_string(device());
}

void write_to(const fs::path& path, DWORD access, DWORD creation, std::string_view text) {
  const std::string what = "Cannot write to " + text_of(path);
  const auto file = owned(::CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                        nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr),
                          what);
  DWORD written = 0;
  check(::WriteFile(file.get(), text.data(), static_cast<DWORD>(text.size()), &written, nullptr) &&
            written == text.size(),
        what);
}

HMODULE file_with(const void* address) {
  HMODULE file = nullptr;
  ::GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      static_cast<LPCWSTR>(address), &file);
  return file;
}

}  // namespace

std::wstring wide(std::string_view text, UINT code_page) {
  std::wstring result(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  result.resize(static_cast<std::size_t>(
      ::MultiByteToWideChar(code_page, 0, text.data(), size, result.data(), size)));
  return result;
}

std::string narrow(std::wstring_view text, UINT code_page) {
  std::string result(4 * text.size(), '\0');
  result.resize(static_cast<std::size_t>(
      ::WideCharToMultiByte(code_page, 0, text.data(), static_cast<int>(text.size()), result.data(),
                            static_cast<int>(result.size()), nullptr, nullptr)));
  return result;
}

fs::path path_of(std::string_view text) {
  fs::path path = wide(text);
  if (path.native().starts_with(long_prefix) || !path.is_absolute()) return path;
  const std::wstring plain = path.lexically_normal().make_preferred();
  return std::wstring(long_prefix) +
         (plain.starts_with(LR"(\\)") ? L"UNC" + plain.substr(1) : plain);
}

std::string text_of(const fs::path& path) {
  std::wstring_view text = path.native();
  if (!text.starts_with(long_prefix)) return narrow(text);
  text.remove_prefix(long_prefix.size());
  return text.starts_with(LR"(UNC\)") ? "\\" + narrow(text.substr(3)) : narrow(text);
}

fs::path program_path() {
  std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
  path.resize(::GetModuleFileNameW(nullptr, path.data(), UNICODE_STRING_MAX_CHARS));
  return path;
}

std::string program_name() { return text_of(program_path().stem()); }

bool is_in_program(const void* address) {
  return file_with(address) == ::GetModuleHandleW(nullptr);
}

std::uint64_t name_of_code(std::uintptr_t address) {
  return address - reinterpret_cast<std::uintptr_t>(file_with(reinterpret_cast<void*>(address)));
}

std::vector<std::string> environment() {
  std::vector<std::string> variables;
  wchar_t* const block = ::GetEnvironmentStringsW();
  for (const wchar_t* at = block; *at != L'\0'; at += std::wcslen(at) + 1)
    variables.push_back(narrow(at));
  ::FreeEnvironmentStringsW(block);
  return variables;
}

std::string variable(const std::string& name) {
  std::wstring value(::GetEnvironmentVariableW(wide(name).c_str(), nullptr, 0), L'\0');
  value.resize(::GetEnvironmentVariableW(wide(name).c_str(), value.data(),
                                         static_cast<DWORD>(value.size())));
  return narrow(value);
}

void set_variable(const std::string& name, const std::string& value) {
  ::_wputenv_s(wide(name).c_str(), wide(value).c_str());
}

int process_id() { return static_cast<int>(::GetCurrentProcessId()); }

bool can_be_copied() { return false; }

void before_each_fork(void (* /*prepare*/)()) {}

std::string tracer() { return ::IsDebuggerPresent() ? "debugger" : ""; }

// Nothing tells whether a pipe has been read. A fresh start that needs it fails to reach its law.
bool has_used_up_input() { return false; }

bool output_is_terminal() {
  const HANDLE output = ::GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  return ::GetConsoleMode(output, &mode) &&
         ::SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool matches_pattern(const std::string& text, const std::string& pattern) {
  return ::PathMatchSpecW(wide(text).c_str(), wide(pattern).c_str()) != 0;
}

void exit_bare(int code) {
  for (;;) ::TerminateProcess(::GetCurrentProcess(), static_cast<UINT>(code));
}

// A process of low integrity can change none of the user's files. Wine has no such levels, so it
// also moves to its own temporary folder.
void keep_from_files() {
  ::SetCurrentDirectoryW(wide(variable("TMP")).c_str());
  SID low{SID_REVISION, 1, {SECURITY_MANDATORY_LABEL_AUTHORITY}, {SECURITY_MANDATORY_LOW_RID}};
  TOKEN_MANDATORY_LABEL label{{&low, SE_GROUP_INTEGRITY}};
  HANDLE token = nullptr;
  ::OpenProcessToken(::GetCurrentProcess(), TOKEN_ADJUST_DEFAULT, &token);
  ::SetTokenInformation(token, TokenIntegrityLevel, &label, sizeof label + sizeof low);
}

void exit_through_handlers() {
  keep_from_files();
  ::_dup2(2, 1);
  std::exit(1);
}

Muted::Muted(int stream) : stream_(stream), original_(::_dup(stream)) {
  if (original_ < 0) return;
  flush_output();
  const int nowhere = ::_open("NUL", _O_WRONLY);
  ::_dup2(nowhere, stream);
  ::_close(nowhere);
}

Muted::~Muted() {
  if (original_ < 0) return;
  flush_output();
  ::_dup2(original_, stream_);
  ::_close(original_);
}

// MinGW's own iterator finds nothing in a folder with a long path.
std::vector<fs::path> files_in(const fs::path& folder, const char* extension,
                               std::error_code& error) {
  std::vector<fs::path> paths;
  WIN32_FIND_DATAW entry{};
  const HANDLE search = ::FindFirstFileW((folder / "*").c_str(), &entry);
  for (bool has_entry = search != INVALID_HANDLE_VALUE; has_entry;
       has_entry = ::FindNextFileW(search, &entry)) {
    if (fs::path(entry.cFileName).extension() == extension)
      paths.push_back(folder / entry.cFileName);
  }
  if (const DWORD end = ::GetLastError();
      end != ERROR_NO_MORE_FILES && end != ERROR_PATH_NOT_FOUND && end != ERROR_FILE_NOT_FOUND)
    error = {static_cast<int>(end), std::system_category()};
  if (search != INVALID_HANDLE_VALUE) ::FindClose(search);
  std::ranges::sort(paths);
  return paths;
}

void write_atomically(const fs::path& path, std::string_view text) {
  const fs::path draft = fs::path(path) += "." + random_name();
  try {
    write_to(draft, GENERIC_WRITE, CREATE_NEW, text);
    // A file cannot be replaced while another process is reading it.
    for (int tries = 1; !::MoveFileExW(draft.c_str(), path.c_str(), MOVEFILE_REPLACE_EXISTING);
         ++tries) {
      check(tries < 50, text_of(path));
      ::Sleep(10);
    }
  } catch (const std::system_error&) {
    ::DeleteFileW(draft.c_str());
    throw;
  }
}

void append(const fs::path& path, std::string_view text) {
  write_to(path, FILE_APPEND_DATA, OPEN_ALWAYS, text);
}

fs::path new_temporary_folder() {
  const std::string of_test = variable("TEST_TMPDIR");
  const fs::path folder =
      fs::absolute(of_test.empty() ? fs::temp_directory_path() : fs::path(wide(of_test))) /
      ("lawful-" + random_name());
  check(::CreateDirectoryW(folder.c_str(), nullptr), text_of(folder));
  return folder;
}

}  // namespace lawful::detail::platform
