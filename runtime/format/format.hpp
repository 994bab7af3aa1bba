// The fixed part of a `.pfa` file. docs/format.md describes the whole.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace pf::rt {

/// Its line end and high bit show when a transfer has treated the file as text.
inline constexpr std::array<uint8_t, 8> kMagic{0x89, 'P', 'F', 'A', '\r', '\n', 0x1A, '\n'};
inline constexpr uint32_t kFormatVersion = 2;
/// Every version from this one on opens.
inline constexpr uint32_t kOldestFormatVersion = 1;

/// The directory follows at once.
struct Header {
  std::array<uint8_t, 8> magic = kMagic;
  uint32_t version = kFormatVersion;
  uint32_t directory_size = 0;
  uint64_t file_size = 0;
  uint64_t directory_checksum = 0;
};
static_assert(sizeof(Header) == 32);

inline constexpr uint64_t kSectionAlignment = 64;
/// FlatBuffers offsets are signed 32-bit numbers.
inline constexpr uint64_t kMaxSectionBytes = (uint64_t{1} << 31) - (1 << 16);
/// No section inflates by more, so a small file cannot claim much memory.
inline constexpr uint64_t kMaxInflation = 512;
inline constexpr size_t kMaxAgents = 64;

constexpr uint64_t align_section(uint64_t offset) {
  return (offset + kSectionAlignment - 1) / kSectionAlignment * kSectionAlignment;
}

}  // namespace pf::rt
