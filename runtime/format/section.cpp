#include "runtime/format/section.hpp"

#include <algorithm>

namespace pf::rt {

bool bind_records(const schema::Records* records, size_t count,
                  std::initializer_list<Column*> columns) {
  if (records->count() != count || records->widths()->size() != columns.size()) return false;
  size_t stride = 0;
  for (const uint8_t width : *records->widths()) {
    if (width > 8) return false;
    stride += width;
  }
  if (records->bytes()->size() != uint64_t{count} * stride + kColumnPadding) return false;

  const uint8_t* field = records->bytes()->data();
  const uint8_t* width = records->widths()->data();
  for (Column* column : columns) {
    *column = {field, stride, *width == 8 ? UINT64_MAX : (uint64_t{1} << (8 * *width)) - 1};
    field += *width++;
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
