#pragma once

#include <cstdint>
#include <span>

namespace pf::rt {

/// A whole file, mapped read-only.
class MappedFile {
 public:
  MappedFile() = default;
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  /// `path` is UTF-8. An empty file opens, and has no bytes.
  [[nodiscard]] bool open(const char* path);
  std::span<const uint8_t> bytes() const { return {static_cast<const uint8_t*>(address_), size_}; }

 private:
  void* address_ = nullptr;
  size_t size_ = 0;
};

/// Asks the system to back fresh memory with large pages, which fill and read faster.
void prefer_large_pages(void* memory, size_t size);

}  // namespace pf::rt
