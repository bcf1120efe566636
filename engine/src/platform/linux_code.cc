// Finds and names places in the code and the data that the program has loaded.
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <link.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <span>

#include "posix.h"

namespace lawful::detail::platform {
namespace {

// Calls `look` with the program and each library that it has loaded, until that returns true.
void look_in_files(FunctionRef<bool(const dl_phdr_info&)> look) {
  const auto call = [](dl_phdr_info* file, std::size_t /*size*/, void* data) {
    return (*static_cast<decltype(look)*>(data))(*file) ? 1 : 0;
  };
  ::dl_iterate_phdr(call, &look);
}

bool has_offset(const dl_phdr_info& file, std::uint64_t offset) {
  return std::ranges::any_of(std::span(file.dlpi_phdr, file.dlpi_phnum), [&](const auto& segment) {
    return segment.p_type == PT_LOAD && offset - segment.p_vaddr < segment.p_memsz;
  });
}

std::uint64_t name_of_file(const dl_phdr_info& file) {
  return XXH3_64bits(file.dlpi_name, std::strlen(file.dlpi_name));
}

// Looks through the writable data of one loaded file.
LAWFUL_DETAIL_UNSANITIZED int restore_columns(dl_phdr_info* file, std::size_t /*size*/,
                                              void* places) {
  for (int i = 0; i < file->dlpi_phnum; ++i) {
    const auto& segment = file->dlpi_phdr[i];
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
    const std::uintptr_t start = file->dlpi_addr + segment.p_vaddr;
    for (std::uintptr_t at = start + -start % alignof(ReportedPlace);
         at + sizeof(ReportedPlace) <= start + segment.p_filesz; at += alignof(ReportedPlace)) {
      auto* place = reinterpret_cast<ReportedPlace*>(at);  // NOLINT(performance-no-int-to-ptr)
      if (place->column != ~0U) continue;
      for (const ReportedPlace& reported : *static_cast<std::span<const ReportedPlace>*>(places)) {
        if (place->file == reported.file && place->line == reported.line)
          place->column = reported.column;
      }
    }
  }
  return 0;
}

// For each address, it prints that, and then a function and a line for each level of inlining.
std::string ask_addr2line(const std::string& path, const std::set<std::uint64_t>& offsets) {
  std::vector<std::string> words{"addr2line", "-afiC", "-e", path};
  for (const std::uint64_t offset : offsets) words.push_back(absl::StrCat(absl::Hex(offset)));
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  Process process([&] { ::execvp(arguments[0], arguments.data()), ::_exit(1); });
  while (!process.ending()) process.wait(std::chrono::milliseconds(1));
  process.wait({});
  return process.take_printed(1);
}

}  // namespace

constinit const bool can_restore_places = true;

void restore_places(std::span<const ReportedPlace> places) {
  ::dl_iterate_phdr(restore_columns, &places);
}

std::uint64_t name_of_code(std::uintptr_t address) {
  look_in_files([&](const dl_phdr_info& file) {
    if (!has_offset(file, address - file.dlpi_addr)) return false;
    address += name_of_file(file) - file.dlpi_addr;
    return true;
  });
  return address;
}

std::map<std::uint64_t, std::vector<SourceLine>> source_lines(
    const std::vector<std::uint64_t>& names) {
  struct Wanted {
    std::uint64_t name;
    std::set<std::uint64_t> offsets;
  };
  std::map<std::string, Wanted> files;
  look_in_files([&](const dl_phdr_info& file) {
    const std::string path = *file.dlpi_name == '\0' ? program_path().string() : file.dlpi_name;
    const auto is = [&](const char* library) { return path.find(library) != std::string::npos; };
    if (is("/libc.so") || is("/libstdc++.so") || is("/libgcc_s.so")) return false;
    for (const std::uint64_t name : names) {
      if (!has_offset(file, name - name_of_file(file))) continue;
      files[path].name = name_of_file(file);
      files[path].offsets.insert(name - name_of_file(file));
    }
    return false;
  });
  std::map<std::uint64_t, std::vector<SourceLine>> lines;
  for (const auto& [path, wanted] : files) {
    const std::vector<std::string> answer =
        absl::StrSplit(ask_addr2line(path, wanted.offsets), '\n');
    std::uint64_t name = 0;
    for (std::size_t at = 0; at + 1 < answer.size(); ++at) {
      if (answer[at].starts_with("0x")) {
        name = wanted.name + std::stoull(answer[at], nullptr, 16);
        continue;
      }
      const std::string& function = answer[at++];
      const std::string place = answer[at].substr(0, answer[at].find(" (discriminator"));
      if (!place.ends_with(":?") && !place.ends_with(":0"))
        lines[name].push_back({function, place});
    }
  }
  return lines;
}

}  // namespace lawful::detail::platform
