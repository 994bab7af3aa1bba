#pragma once

#include <filesystem>

#include "compiler/base/windows.hpp"

namespace pf::compiler {

/// An open file or folder, which does not stop other programs from using it.
class WindowsFile {
 public:
  WindowsFile(const std::filesystem::path& path, DWORD access, DWORD creation = OPEN_EXISTING,
              DWORD flags = FILE_FLAG_BACKUP_SEMANTICS)
      : handle_(CreateFileW(path.c_str(), access,
                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            creation, flags, nullptr)) {}
  WindowsFile(const WindowsFile&) = delete;
  WindowsFile& operator=(const WindowsFile&) = delete;
  ~WindowsFile() {
    if (is_open()) CloseHandle(handle_);
  }

  bool is_open() const { return handle_ != INVALID_HANDLE_VALUE; }
  HANDLE handle() const { return handle_; }

 private:
  HANDLE handle_;
};

}  // namespace pf::compiler
