// What the readers of sections share. A reader always checks sizes, which takes constant time.
// Unless the section is trusted it also checks every value that a query will index with.
#pragma once

#include <array>
#include <initializer_list>
#include <span>

#include "runtime/base/column.hpp"
#include "runtime/base/cost.hpp"
#include "schema/records_generated.h"

namespace pf::rt {

/// The inflated bytes of a section, 8-aligned. Empty if the artifact has no such section.
struct SectionBytes {
  std::span<const uint8_t> bytes;
  bool trusted = false;

  bool present() const { return !bytes.empty(); }

  /// Null unless the bytes are a whole FlatBuffer of this type.
  template <class Table>
  const Table* root() const {
    flatbuffers::Verifier verifier(bytes.data(), bytes.size());
    if (!present() || !verifier.VerifyBuffer<Table>(nullptr)) return nullptr;
    return flatbuffers::GetRoot<Table>(bytes.data());
  }
};

/// Points `out` at a vector of scalars, or of structs laid out like `T`. False if misaligned.
template <class T, class Stored>
[[nodiscard]] bool bind_array(const flatbuffers::Vector<Stored>* stored, std::span<const T>& out) {
  static_assert(sizeof(T) == sizeof(std::remove_pointer_t<Stored>));
  if (stored->size() == 0) return true;
  if (reinterpret_cast<uintptr_t>(stored->Data()) % alignof(T) != 0) return false;
  out = {reinterpret_cast<const T*>(stored->Data()), stored->size()};
  return true;
}

/// Points `columns` at the fields of `records`, which must have `count` rows.
[[nodiscard]] bool bind_records(const schema::Records* records, size_t count,
                                std::initializer_list<Column*> columns);

/// The same for a table that may be packed to the bit. If a row fits in a word, every column's
/// `bytes` is the start of the table.
[[nodiscard]] bool bind_bit_records(const schema::Records* records, size_t count,
                                    const std::array<BitColumn*, 3>& columns);

/// Points `first` at the starts of `list_count` lists, and at the end of the last.
[[nodiscard]] bool bind_lists(const flatbuffers::Vector<uint32_t>* stored, size_t list_count,
                              bool trusted, std::span<const uint32_t>& first);

/// Whether rows `begin` up to `end` all hold values from `least` up to, but not including, `limit`.
bool all_within(Column column, size_t begin, size_t end, uint64_t least, uint64_t limit);

/// No stored cost reaches this, so that a query's sums cannot wrap.
inline constexpr Cost kCostLimit = kNoCost / 4;

}  // namespace pf::rt
