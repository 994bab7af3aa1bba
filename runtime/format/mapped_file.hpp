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

/// Large pages fill faster, and spare a query with cold caches a walk of the page tables for each
/// table that it reads. This is how much to allocate so that `size` bytes can lie in whole ones,
/// or just `size` if the system has none or they would be mostly empty.
uint64_t room_for_large_pages(uint64_t size);
/// Asks the system to back such fresh memory with large pages, and returns where the first starts.
uint8_t* prefer_large_pages(uint8_t* memory, size_t room);

}  // namespace pf::rt
