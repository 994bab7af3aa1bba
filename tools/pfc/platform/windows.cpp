// pfc.manifest makes UTF-8 the process's code page, so arguments and narrow file names are UTF-8.
#include "tools/pfc/platform/platform.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>
#include <optional>

#include "compiler/emit/platform/windows_file.hpp"
#include "compiler/emit/replace_file.hpp"

namespace pf::cli {
namespace {

namespace fs = std::filesystem;
using compiler::WindowsFile;

std::mutex uninterrupted;

// Windows calls this on a thread of its own, and ends the process when it returns. The lock is
// kept, so that no more work starts.
BOOL WINAPI wait_before_stopping(DWORD /*event*/) {
  uninterrupted.lock();
  return FALSE;
}

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

/// The same for every name of a file, and different for a copy.
using FileId = std::array<DWORD, 3>;

std::optional<FileId> id_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION info;
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &info) == 0)
    return std::nullopt;
  return FileId{info.dwVolumeSerialNumber, info.nFileIndexHigh, info.nFileIndexLow};
}

std::optional<FileId> id_of(const fs::path& file) { return id_of(WindowsFile(file, 0).handle()); }

FILETIME write_time_of(const fs::path& file) {
  FILETIME time{};
  GetFileTime(WindowsFile(file, FILE_READ_ATTRIBUTES).handle(), nullptr, nullptr, &time);
  return time;
}

// An attribute is an alternate data stream of NTFS. Copying a file copies its streams, so each
// starts with the id of the file that it was written for.
fs::path attribute_stream(const fs::path& file, const std::string& name) {
  return compiler::file_to_replace(file) += ":" + name;
}

}  // namespace

void prepare_process() {
  SetConsoleCtrlHandler(wait_before_stopping, TRUE);
  // Output is then the same bytes as on any other platform.
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The console belongs to the shell too, so it gets its code page back.
  static const UINT kShellCodePage = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(kShellCodePage); });
}

void run_uninterrupted(const std::function<void()>& work) {
  const std::scoped_lock lock(uninterrupted);
  work();
}

std::vector<std::string> expand_wildcards(const std::string& word) {
  const fs::path pattern = word;
  if (pattern.filename().string().find_first_of("*?") == std::string::npos) return {word};
  WIN32_FIND_DATAW found;
  HANDLE search = FindFirstFileW(pattern.c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) return {word};
  std::vector<std::string> files;
  do {
    // Windows also matches a file's short name, by which `*.map` would take `level.map_old`.
    const fs::path name = found.cFileName;
    const std::wstring extension = pattern.extension().native();
    const bool is_exact = extension.empty() || extension.find_first_of(L"*?") != extension.npos ||
                          lstrcmpiW(extension.c_str(), name.extension().c_str()) == 0;
    if (is_exact && found.cFileName[0] != L'.')
      files.push_back(fs::path(pattern).replace_filename(name).string());
  } while (FindNextFileW(search, &found) != 0);
  FindClose(search);
  std::ranges::sort(files);
  return files.empty() ? std::vector{word} : files;
}

std::string comparable_name(const fs::path& file) {
  std::wstring name = file.native();
  const auto size = static_cast<int>(name.size());
  LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, file.c_str(), size, name.data(), size);
  return fs::path(name).generic_string();
}

bool errors_go_to_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stderr), &mode) != 0 &&
         SetConsoleMode(handle_of(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

// The full form of NUL, CON or a named pipe starts with `\\.\`.
bool is_device(const fs::path& file) {
  std::array<wchar_t, MAX_PATH> full{};
  GetFullPathNameW(file.c_str(), MAX_PATH, full.data(), nullptr);
  const std::wstring_view name = full.data();
  return name.starts_with(LR"(\\.\)") && name.find(L':') == name.npos;
}

bool is_open_as(const fs::path& file, std::FILE* stream) {
  const std::optional<FileId> opened = id_of(handle_of(stream));
  return opened && !is_device(file) && opened == id_of(file);
}

// MinGW's std::filesystem keeps only whole seconds, and build tools see finer times.
void touch(const fs::path& file) {
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  SetFileTime(WindowsFile(file, FILE_WRITE_ATTRIBUTES).handle(), nullptr, nullptr, &now);
}

bool is_newer(const fs::path& file, const fs::path& other) {
  const std::array times{write_time_of(file), write_time_of(other)};
  return CompareFileTime(&times[0], &times[1]) > 0;
}

bool read_attribute(const fs::path& file, const std::string& name, std::span<std::byte> value) {
  const WindowsFile stream(attribute_stream(file, name), GENERIC_READ);
  const auto read = [&](void* to, size_t size) {
    DWORD count = 0;
    return ReadFile(stream.handle(), to, static_cast<DWORD>(size), &count, nullptr) != 0 &&
           count == size;
  };
  FileId owner{};
  std::byte beyond{};
  return stream.is_open() && read(&owner, sizeof owner) && owner == id_of(file) &&
         read(value.data(), value.size()) && !read(&beyond, 1);
}

void write_attribute(const fs::path& file, const std::string& name,
                     std::span<const std::byte> value) {
  const std::optional<FileId> owner = id_of(file);
  if (!owner) return;
  const FILETIME time = write_time_of(file);
  const WindowsFile stream(attribute_stream(file, name), GENERIC_WRITE, CREATE_ALWAYS);
  if (!stream.is_open()) return;
  DWORD count = 0;
  WriteFile(stream.handle(), &*owner, sizeof(FileId), &count, nullptr);
  WriteFile(stream.handle(), value.data(), static_cast<DWORD>(value.size()), &count, nullptr);
  SetFileTime(stream.handle(), nullptr, nullptr, &time);  // A file's streams share its times.
}

}  // namespace pf::cli
#endif
