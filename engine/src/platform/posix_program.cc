// This process, and its files.
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "lawful/show.h"
#include "posix.h"

extern "C" char** environ;

namespace lawful::detail::platform {
namespace fs = std::filesystem;
namespace {

// One word for a POSIX shell, whatever is in it.
std::string for_shell(const std::string& word) {
  const auto plain = [](char c) {
    return absl::ascii_isalnum(static_cast<unsigned char>(c)) ||
           std::string_view("_-./=@:,+%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  if (printable(word) == word && word.find_first_of("\n\t") == std::string::npos) {
    const std::size_t value = word.starts_with("--") ? word.find('=') + 1 : 0;
    return word.substr(0, value) + "'" + absl::StrReplaceAll(word.substr(value), {{"'", "'\\''"}}) +
           "'";
  }
  // A report is one printable line, so the shell has to make such bytes itself.
  std::string octal;
  for (const char c : word) absl::StrAppendFormat(&octal, "\\%03o", static_cast<unsigned char>(c));
  return "\"$(printf '" + octal + "')\"";
}

// Writes all of `text`, and closes the file.
bool write_and_close(int file, std::string_view text) {
  for (ssize_t written = 0; !text.empty() && (written >= 0 || errno == EINTR);) {
    written = ::write(file, text.data(), text.size());
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return ::close(file) == 0 && text.empty();
}

}  // namespace

fs::path path_of(std::string_view text) { return text; }

std::string text_of(const fs::path& path) { return path.native(); }

std::string program_name() { return fs::path(startup().arguments[0]).filename(); }

std::string argument_as_typed(const std::string& of_main) { return of_main; }

std::string shell_command(const Variables& variables, const std::vector<std::string>& words) {
  std::string command;
  for (const auto& [name, value] : variables) command += name + "=" + for_shell(value) + " ";
  for (const std::string& word : words) command += for_shell(word) + " ";
  command.pop_back();
  return command;
}

std::vector<std::string> environment() {
  std::vector<std::string> variables;
  for (char** at = environ; at != nullptr && *at != nullptr; ++at) variables.emplace_back(*at);
  return variables;
}

std::string variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

void set_variable(const std::string& name, const std::string& value) {
  value.empty() ? ::unsetenv(name.c_str()) : ::setenv(name.c_str(), value.c_str(), 1);
}

int process_id() { return ::getpid(); }

void before_each_fork(void (*prepare)()) { ::pthread_atfork(prepare, nullptr, nullptr); }

bool can_be_copied() {
  // A thread that has just been joined is counted for a moment longer.
  for (int look = 0; look < 4; ++look) {
    if (thread_count() == 1) return true;
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
  return false;
}

bool is_under_valgrind() { return absl::StrContains(variable("LD_PRELOAD"), "vgpreload"); }

bool input_is_file() {
  struct stat input{};
  return ::fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode);
}

bool has_used_up_input() { return input_has_buffer() && !input_is_file(); }

bool output_is_terminal() { return ::isatty(STDOUT_FILENO) != 0; }

bool matches_pattern(const std::string& text, const std::string& pattern) {
  return ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

Muted::Muted(int stream) : stream_(stream), original_(::fcntl(stream, F_DUPFD_CLOEXEC, 3)) {
  if (original_ < 0) return;
  flush_output();
  const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
  ::dup2(nowhere, stream);
  ::close(nowhere);
}

Muted::~Muted() {
  flush_output();
  ::dup2(original_, stream_);
  ::close(original_);
}

std::vector<fs::path> files_in(const fs::path& folder, const char* extension,
                               std::error_code& error) {
  std::vector<fs::path> paths;
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
       entry.increment(error)) {
    if (entry->path().extension() == extension) paths.push_back(entry->path());
  }
  if (error == std::errc::no_such_file_or_directory) error.clear();
  std::ranges::sort(paths);
  return paths;
}

void write_atomically(const fs::path& path, std::string_view text) {
  std::string draft = path.string() + ".XXXXXX";
  const int file = checked(::mkostemp(draft.data(), O_CLOEXEC), draft);
  constexpr mode_t readable_by_all = 0644;
  ::fchmod(file, readable_by_all);
  if (write_and_close(file, text) && ::rename(draft.c_str(), path.c_str()) == 0) return;
  const int error = errno;
  ::unlink(draft.c_str());
  throw std::system_error(error, std::generic_category(), path.string());
}

void append(const fs::path& path, std::string_view text) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file < 0 || !write_and_close(file, text)) checked(-1, "Cannot write to " + path.string());
}

fs::path new_temporary_folder() {
  const char* of_test = std::getenv("TEST_TMPDIR");
  std::string name =
      fs::absolute(of_test != nullptr ? of_test : fs::temp_directory_path()) / "lawful-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) checked(-1, name);
  return name;
}

}  // namespace lawful::detail::platform
