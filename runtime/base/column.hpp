#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace pf::rt {

static_assert(std::endian::native == std::endian::little, "artifacts are used in place");

inline uint64_t load_word(const void* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// Bytes that follow a packed table, so that its last rows can be read as whole words or vectors.
inline constexpr size_t kColumnPadding = 32;

/// One unsigned field of a packed table of records. The compiler gives each field the fewest
/// bytes that hold its largest value, so one search serves every id and cost width.
struct Column {
  const uint8_t* bytes = nullptr;
  size_t stride = 0;
  uint64_t mask = 0;

  uint64_t operator[](size_t row) const { return at_byte(row * stride); }
  /// For loops that share one offset among a table's columns.
  uint64_t at_byte(size_t row_start) const { return load_word(bytes + row_start) & mask; }
  /// For fields that hold a vertex or an offset.
  uint32_t id(size_t row) const { return static_cast<uint32_t>((*this)[row]); }
};

/// A field of a table that may be packed to the bit. That costs each read a shift, so it is for
/// tables that are large enough for their cache misses to matter more.
struct BitColumn {
  const uint8_t* bytes = nullptr;
  size_t stride = 0;
  uint64_t mask = 0;
  uint32_t shift = 0;

  const uint8_t* address(size_t row) const { return bytes + row * stride; }
  uint64_t operator[](size_t row) const { return at_byte(row * stride); }
  uint64_t at_byte(size_t row_start) const { return load_word(bytes + row_start) >> shift & mask; }
  uint32_t id(size_t row) const { return static_cast<uint32_t>((*this)[row]); }
};

}  // namespace pf::rt
