// Command lines that mean the same in PowerShell and in cmd.
//
// The two have no common way to set a variable, or to quote `$`, `%` or `"`. So a variable is
// written as the flag --lawful_name=value, and an awkward word in hexadecimal. A program undoes
// both as it starts, and its supervisor starts it again with what they stood for.
#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "win32.h"
// It needs the above.
#include <shellapi.h>

namespace lawful::detail::platform {
namespace {

constexpr std::string_view variable_flag = "--lawful_";
constexpr std::string_view hexadecimal_flag = "--lawful_hex=";

bool is_plain(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](char c) {
    return absl::ascii_isalnum(static_cast<unsigned char>(c)) ||
           std::string_view(R"(_-./=:\+)").find(c) != std::string_view::npos;
  });
}

// What a console shows of other characters depends on its code page.
bool can_be_quoted(std::string_view word) {
  return !word.empty() && !word.ends_with('\\') && std::ranges::all_of(word, [](char c) {
    return c >= ' ' && c <= '~' && std::string_view("$`%!\"").find(c) == std::string_view::npos;
  });
}

std::string for_shells(const std::string& word) {
  // PowerShell splits a word such as -a.b in two.
  if (is_plain(word) && (word.starts_with("--") || !word.starts_with('-'))) return word;
  return can_be_quoted(word) ? '"' + word + '"'
                             : std::string(hexadecimal_flag) + absl::BytesToHexString(word);
}

std::string decoded(const std::string& word) {
  if (!word.starts_with(hexadecimal_flag)) return word;
  std::string bytes;
  for (std::size_t at = hexadecimal_flag.size(); at + 1 < word.size(); at += 2)
    bytes += static_cast<char>(std::strtoul(word.substr(at, 2).c_str(), nullptr, 16));
  return bytes;
}

// PowerShell takes a command that begins with a quote for a string, so each folder has its own.
std::string program_for_shells(const std::string& path) {
  std::vector<std::string> parts = absl::StrSplit(path, '\\');
  for (std::string& part : parts) {
    if (!part.empty() && !is_plain(part)) part = '"' + part + '"';
  }
  return absl::StrJoin(parts, "\\");
}

std::vector<std::wstring> words_as_typed() {
  // The system's parser does not allow for quotes in the middle of the program's path.
  const wchar_t* rest = ::GetCommandLineW();
  for (bool is_quoted = false; *rest != L'\0' && (is_quoted || *rest > L' '); ++rest)
    is_quoted = is_quoted != (*rest == L'"');
  int count = 0;
  wchar_t** const words = ::CommandLineToArgvW((L"program" + std::wstring(rest)).c_str(), &count);
  std::vector<std::wstring> all(words, words + count);
  ::LocalFree(words);
  return all;
}

}  // namespace

std::string shell_command(const Variables& variables, const std::vector<std::string>& words) {
  std::string command = program_for_shells(words[0]);
  for (std::size_t i = 1; i < words.size(); ++i) command += " " + for_shells(words[i]);
  for (const auto& [name, value] : variables)
    command += " " + for_shells("--" + absl::AsciiStrToLower(name) + "=" + value);
  return command;
}

void read_command_line(Startup& startup) {
  startup.arguments = {text_of(program_path())};
  const std::vector<std::wstring> words = words_as_typed();
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string word = decoded(narrow(words[i]));
    const std::size_t equals = word.find('=');
    if (word.starts_with(variable_flag) && equals != std::string::npos) {
      set_variable(absl::AsciiStrToUpper(word.substr(2, equals - 2)), word.substr(equals + 1));
    } else {
      startup.arguments.push_back(word);
    }
  }
}

// `main` is given its words in the system's code page, which has lost any character that it lacks.
std::string argument_as_typed(const std::string& of_main) {
  for (const std::wstring& word : words_as_typed()) {
    if (narrow(word, CP_ACP) == of_main) return decoded(narrow(word));
  }
  return narrow(wide(of_main, CP_ACP));
}

std::string in_quotes(std::string_view word) {
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') quoted.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, '\\') + '"';
}

}  // namespace lawful::detail::platform
