#include "runtime/format/mapped_file.hpp"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace pf::rt {

#ifdef _WIN32

MappedFile::~MappedFile() {
  if (address_ != nullptr) UnmapViewOfFile(address_);
}

bool MappedFile::open(const char* path) {
  constexpr int kLongestPath = 4096;
  wchar_t wide[kLongestPath];
  if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, kLongestPath) == 0) {
    return false;
  }
  HANDLE file = CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                            OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) return false;
  LARGE_INTEGER size{};
  const bool sized = GetFileSizeEx(file, &size) != 0;
  if (HANDLE mapping = CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr)) {
    address_ = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
    CloseHandle(mapping);
  }
  CloseHandle(file);
  if (address_ != nullptr) size_ = static_cast<size_t>(size.QuadPart);
  return sized && (size.QuadPart == 0 || address_ != nullptr);
}

#else

MappedFile::~MappedFile() {
  if (address_ != nullptr) munmap(address_, size_);
}

bool MappedFile::open(const char* path) {
  // Without O_NONBLOCK, naming a pipe would hang.
  const int file = ::open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return false;
  struct stat status{};
  bool opened = fstat(file, &status) == 0 && S_ISREG(status.st_mode);
  if (opened && status.st_size > 0) {
    const auto size = static_cast<size_t>(status.st_size);
    void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    opened = address != MAP_FAILED;
    if (opened) {
      address_ = address;
      size_ = size;
    }
  }
  close(file);
  return opened;
}

#endif

#ifdef __linux__
constexpr size_t kLargePage = 2 << 20;

uint64_t room_for_large_pages(uint64_t size) {
  return size < kLargePage / 4 ? size : ((size - 1) / kLargePage + 2) * kLargePage;
}

uint8_t* prefer_large_pages(uint8_t* memory, size_t room) {
  uint8_t* first = memory + (0 - reinterpret_cast<uintptr_t>(memory)) % kLargePage;
  madvise(first, room - kLargePage, MADV_HUGEPAGE);
  return first;
}
#else
uint64_t room_for_large_pages(uint64_t size) { return size; }
uint8_t* prefer_large_pages(uint8_t* memory, size_t /*room*/) { return memory; }
#endif

}  // namespace pf::rt
