#include "compiler/emit/platform/files.hpp"

#ifdef _WIN32
#include <algorithm>

#include "compiler/emit/platform/windows_file.hpp"

namespace pf::compiler {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

/// Empty if there is no such file. MinGW's std::filesystem does not see links, so Windows is asked.
fs::path final_path(const fs::path& path) {
  const WindowsFile file(path, 0);
  if (!file.is_open()) return {};
  constexpr DWORD kLongestPath = 32768;
  std::wstring name(kLongestPath, L'\0');
  name.resize(GetFinalPathNameByHandleW(file.handle(), name.data(), kLongestPath, 0));
  if (name.starts_with(LR"(\\?\UNC\)")) return name.replace(0, 7, L"\\");
  return name.erase(0, 4);  // The prefix `\\?\`, which std::filesystem does not parse.
}

std::error_code move_file(const fs::path& from, const fs::path& to) {
  const DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  return MoveFileExW(from.c_str(), to.c_str(), flags) != 0 ? std::error_code() : last_error();
}

// Windows refuses to replace a file that a game has mapped, but lets it be renamed, and deletes it
// once the game has closed it.
std::error_code move_aside_and_replace(const fs::path& draft, const fs::path& target) {
  const fs::path aside = fs::path(draft).replace_extension(".old.tmp");
  if (const std::error_code error = move_file(target, aside)) return error;
  if (const std::error_code error = move_file(draft, target)) {
    move_file(aside, target);
    return error;
  }
  SetFileAttributesW(aside.c_str(), FILE_ATTRIBUTE_HIDDEN);  // And no longer read-only.
  const WindowsFile doomed(aside, DELETE, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE);
  return {};
}

bool is_in_use(std::error_code error) {
  return error.value() == ERROR_ACCESS_DENIED || error.value() == ERROR_SHARING_VIOLATION;
}

}  // namespace

fs::path resolve_links(const fs::path& file, std::error_code& error) {
  const fs::path whole = absolute(file, error);
  if (fs::path found = final_path(whole); !found.empty()) return found;
  const fs::path folder = final_path(whole.parent_path());
  return folder.empty() ? whole : folder / whole.filename();
}

std::error_code write_new_file(const fs::path& file, std::span<const uint8_t> bytes) {
  std::error_code error;
  {
    const WindowsFile out(file, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
    if (!out.is_open()) return last_error();
    constexpr size_t kLargestWrite = 16 << 20;
    for (DWORD written = 0; !error && !bytes.empty(); bytes = bytes.subspan(written)) {
      const auto size = static_cast<DWORD>(std::min(bytes.size(), kLargestWrite));
      if (WriteFile(out.handle(), bytes.data(), size, &written, nullptr) == 0) error = last_error();
    }
    if (!error && FlushFileBuffers(out.handle()) == 0) error = last_error();
  }
  if (error) DeleteFileW(file.c_str());
  return error;
}

std::error_code rename_over(const fs::path& draft, const fs::path& target) {
  // A virus scanner or an editor often holds a file for a moment.
  constexpr DWORD kLongestWaitMs = 512;
  for (DWORD wait_ms = 1;; wait_ms *= 2) {
    std::error_code error = move_file(draft, target);
    if (is_in_use(error) && exists(target)) error = move_aside_and_replace(draft, target);
    if (!is_in_use(error) || wait_ms > kLongestWaitMs) return error;
    Sleep(wait_ms);
  }
}

}  // namespace pf::compiler
#endif
