// Child processes, and the memory that they share with their parent.
#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <utility>

#include "win32.h"

namespace lawful::detail::platform {
namespace {

SECURITY_ATTRIBUTES inheritable{sizeof inheritable, nullptr, TRUE};
std::atomic<bool> was_interrupted = false;

[[noreturn]] void refuse_copy() {
  throw std::system_error(std::make_error_code(std::errc::not_supported),
                          "Windows cannot copy a process");
}

// Null if this process has no such stream.
std::shared_ptr<void> copy_of_stream(DWORD stream) {
  HANDLE copy = nullptr;
  const HANDLE self = ::GetCurrentProcess();
  const HANDLE own = ::GetStdHandle(stream);
  return own != INVALID_HANDLE_VALUE &&
                 ::DuplicateHandle(self, own, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS)
             ? owned(copy, "a stream")
             : nullptr;
}

// Input from a file can be read again. Any other has been used up, or is not ours to take.
std::shared_ptr<void> input_for_worker() {
  std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
  path.resize(::GetFileType(::GetStdHandle(STD_INPUT_HANDLE)) != FILE_TYPE_DISK
                  ? 0
                  : ::GetFinalPathNameByHandleW(::GetStdHandle(STD_INPUT_HANDLE), path.data(),
                                                UNICODE_STRING_MAX_CHARS, 0));
  return owned(
      ::CreateFileW(path.empty() ? L"NUL" : path.c_str(), GENERIC_READ,
                    FILE_SHARE_READ | FILE_SHARE_WRITE, &inheritable, OPEN_EXISTING, 0, nullptr),
      "standard input");
}

// Windows wants the names in order, and each once, whatever their letter case.
std::wstring block_of(const std::vector<std::string>& variables) {
  std::map<std::string, std::string> by_name;
  for (const std::string& each : variables)
    by_name.try_emplace(absl::AsciiStrToUpper(each.substr(0, each.find('=', 1))), each);
  std::wstring block;
  for (const auto& [name, whole] : by_name) block += wide(whole) + L'\0';
  return block;
}

// Whatever is in the job is killed when its handle is closed, also by our own end.
std::shared_ptr<void> new_job(bool takes_grandchildren) {
  auto job = owned(::CreateJobObjectW(nullptr, nullptr), "CreateJobObject");
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
      (takes_grandchildren ? 0 : JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK);
  check(::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                  sizeof limits),
        "SetInformationJobObject");
  return job;
}

}  // namespace

struct Process::System {
  std::shared_ptr<void> job;
  std::shared_ptr<void> process;
  std::array<std::shared_ptr<void>, 2> streams;
};

SharedMemory::SharedMemory(std::size_t size, bool /*for_fresh_start*/) : size_(size) {
  const HANDLE mapping = ::CreateFileMappingW(INVALID_HANDLE_VALUE, &inheritable, PAGE_READWRITE, 0,
                                              static_cast<DWORD>(size), nullptr);
  check(mapping != nullptr, "CreateFileMapping");
  file_ = reinterpret_cast<std::intptr_t>(mapping);
  data_ = ::MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, size_);
  check(data_ != nullptr, "MapViewOfFile");
}

SharedMemory::~SharedMemory() {
  ::UnmapViewOfFile(data_);
  ::CloseHandle(reinterpret_cast<HANDLE>(file_));
}

void* open_shared_memory(std::uint64_t number) {
  void* const memory = ::MapViewOfFile(reinterpret_cast<HANDLE>(number), FILE_MAP_WRITE, 0, 0, 0);
  // A crash must end the process, and not wait for someone to close a window.
  if (memory != nullptr)
    ::SetErrorMode(::GetErrorMode() | SEM_NOGPFAULTERRORBOX | SEM_FAILCRITICALERRORS);
  return memory;
}

Process::Process(FunctionRef<void()> /*work*/) { refuse_copy(); }
Process::Process(int /*adopted*/) : system_(std::make_shared<System>()) {}
std::unique_ptr<Process> Process::stand_in() { refuse_copy(); }

Process::Process(const Launch& launch) : system_(std::make_shared<System>()) {
  std::array<std::shared_ptr<void>, 3> theirs;
  if (launch.stands_in) {
    theirs = {copy_of_stream(STD_INPUT_HANDLE), copy_of_stream(STD_OUTPUT_HANDLE),
              copy_of_stream(STD_ERROR_HANDLE)};
  } else {
    theirs[0] = input_for_worker();
    for (std::size_t i = 0; i < 2; ++i) {
      HANDLE ends[2];
      check(::CreatePipe(&ends[0], &ends[1], &inheritable, 1U << 16U), "CreatePipe");
      system_->streams[i] = owned(ends[0], "a pipe");
      theirs[i + 1] = owned(ends[1], "a pipe");
    }
  }

  STARTUPINFOEXW start{};
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  start.StartupInfo.hStdInput = theirs[0].get();
  start.StartupInfo.hStdOutput = theirs[1].get();
  start.StartupInfo.hStdError = theirs[2].get();
  // A worker gets no other handles, which would keep the program's files and sockets open.
  std::array handles{reinterpret_cast<HANDLE>(launch.memory.file_), theirs[0].get(),
                     theirs[1].get(), theirs[2].get()};
  alignas(void*) std::byte attributes[256];
  if (SIZE_T size = sizeof attributes; !launch.stands_in) {
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes);
    check(
        ::InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size) &&
            ::UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                        handles.data(), sizeof handles, nullptr, nullptr),
        "the handles of a worker");
  }

  std::wstring command;
  for (const std::string& word : launch.arguments)
    command += (command.empty() ? L"" : L" ") + wide(in_quotes(word));
  std::wstring variables = block_of(
      environment_for(launch, static_cast<std::uint64_t>(launch.memory.file_), temporary_));
  const std::wstring folder = wide(startup().folder);
  system_->job = new_job(!launch.stands_in);
  flush_output();
  PROCESS_INFORMATION started{};
  check(
      ::CreateProcessW(program_path().c_str(), command.data(), nullptr, nullptr, TRUE,
                       CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                       variables.data(), folder.empty() ? nullptr : folder.c_str(),
                       &start.StartupInfo, &started),
      "CreateProcess");
  system_->process = owned(started.hProcess, "a process");
  ::AssignProcessToJobObject(system_->job.get(), started.hProcess);
  ::ResumeThread(owned(started.hThread, "a thread").get());
}

Process::~Process() {
  system_->job.reset();
  if (system_->process) {
    ::TerminateProcess(system_->process.get(), 1);
    ::WaitForSingleObject(system_->process.get(), INFINITE);
  }
  std::error_code ignored;
  if (!temporary_.empty()) std::filesystem::remove_all(temporary_, ignored);
}

Ending Process::attend(FunctionRef<bool()> must_end, bool& interrupted) {
  // The console tells both processes.
  const PHANDLER_ROUTINE note = [](DWORD /*event*/) -> BOOL { return was_interrupted = true; };
  ::SetConsoleCtrlHandler(note, TRUE);
  while (!ending()) {
    ::WaitForSingleObject(system_->process.get(), 10);
    if (must_end()) ::TerminateProcess(system_->process.get(), 1);
  }
  ::SetConsoleCtrlHandler(note, FALSE);
  interrupted = was_interrupted;
  return *ending_;
}

void Process::wait(std::chrono::microseconds time) {
  bool has_printed = false;
  for (std::size_t i = 0; i < 2; ++i) {
    DWORD size = 0;
    if (!::PeekNamedPipe(system_->streams[i].get(), nullptr, 0, nullptr, &size, nullptr) ||
        size == 0)
      continue;
    std::string text(size, '\0');
    has_printed = ::ReadFile(system_->streams[i].get(), text.data(), size, &size, nullptr) != 0;
    // Our own streams end each line with a carriage return again.
    std::remove_copy(text.begin(), text.begin() + size, std::back_inserter(printed_[i]), '\r');
  }
  if (has_printed) return;
  const auto whole = static_cast<DWORD>(time.count() / 1000);
  whole > 0 ? void(::WaitForSingleObject(system_->process.get(), whole)) : void(::SwitchToThread());
}

std::optional<Ending> Process::ending() {
  DWORD code = 0;
  if (ending_ || ::WaitForSingleObject(system_->process.get(), 0) == WAIT_TIMEOUT) return ending_;
  ::GetExitCodeProcess(system_->process.get(), &code);
  return ending_ = Ending{signal_for(code), static_cast<int>(code)};
}

}  // namespace lawful::detail::platform
