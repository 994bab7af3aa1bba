#include "runtime/format/section.hpp"

#include <algorithm>
#include <optional>

namespace pf::rt {

namespace {

uint64_t low_bits(size_t count) { return count == 64 ? UINT64_MAX : (uint64_t{1} << count) - 1; }

// The bytes in a row, if the table has this shape.
std::optional<size_t> checked_stride(const schema::Records& records, size_t count, size_t fields) {
  const size_t unit = records.in_bits() ? 1 : 8;
  size_t bits = 0;
  for (const uint8_t width : *records.widths()) {
    if (width * unit > 64) return std::nullopt;
    bits += width * unit;
  }
  const size_t stride = (bits + 7) / 8;
  const bool fits = records.count() == count && records.widths()->size() == fields &&
                    (!records.in_bits() || stride <= 8) &&
                    records.bytes()->size() == uint64_t{count} * stride + kColumnPadding;
  return fits ? std::optional(stride) : std::nullopt;
}

}  // namespace

bool bind_records(const schema::Records* records, size_t count,
                  std::initializer_list<Column*> columns) {
  const std::optional<size_t> stride = checked_stride(*records, count, columns.size());
  if (!stride || records->in_bits()) return false;
  const uint8_t* field = records->bytes()->data();
  const uint8_t* width = records->widths()->data();
  for (Column* column : columns) {
    *column = {field, *stride, low_bits(size_t{8} * *width)};
    field += *width++;
  }
  return true;
}

bool bind_bit_records(const schema::Records* records, size_t count,
                      const std::array<BitColumn*, 3>& columns) {
  const std::optional<size_t> stride = checked_stride(*records, count, columns.size());
  if (!stride) return false;
  uint32_t offset = 0;
  const uint8_t* width = records->widths()->data();
  for (BitColumn* column : columns) {
    const uint32_t bits = *width++ * (records->in_bits() ? 1U : 8U);
    const uint32_t skipped_bytes = *stride > 8 ? offset / 8 : 0;
    *column = {records->bytes()->data() + skipped_bytes, *stride, low_bits(bits),
               (offset - 8 * skipped_bytes) % 64};
    offset += bits;
  }
  return true;
}

bool bind_lists(const flatbuffers::Vector<uint32_t>* stored, size_t list_count, bool trusted,
                std::span<const uint32_t>& first) {
  return bind_array(stored, first) && !first.empty() && first.size() - 1 == list_count &&
         first[0] == 0 && (trusted || std::is_sorted(first.begin(), first.end()));
}

bool all_within(Column column, size_t begin, size_t end, uint64_t least, uint64_t limit) {
  if (begin == end || (least == 0 && column.mask < limit)) return true;
  // Rows of no bytes are all zero, however many there claim to be.
  if (column.stride == 0) return false;
  uint64_t most = 0;
  for (size_t row = begin; row < end; ++row) most = std::max(most, column[row] - least);
  return least < limit && most < limit - least;
}

}  // namespace pf::rt
