#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "runtime/base/column.hpp"
#include "schema/directory_generated.h"
#include "schema/records_generated.h"

namespace pf::compiler {

using schema::SectionKind;

/// A count that `pfc inspect` shows.
struct Fact {
  std::string name;
  uint64_t value;
};

struct Section {
  SectionKind kind{};
  flatbuffers::DetachedBuffer bytes;
  std::vector<Fact> facts;
};

/// A section's name in the docs and on the command line.
const char* section_name(SectionKind kind);

/// Whether a table's fields take whole bytes. Bits are used only if they make a row shorter.
enum class Packing { kBytes, kBits };

/// Builds one section's FlatBuffer, and throws rather than let it pass the format's size limit.
class SectionWriter {
 public:
  explicit SectionWriter(SectionKind kind) : kind_(kind) {}

  flatbuffers::FlatBufferBuilder& builder() { return builder_; }

  /// A vector of scalars.
  template <class Values>
  auto array(const Values& values) {
    make_room(values.size() * sizeof(*values.data()));
    return builder_.CreateVector(values.data(), values.size());
  }

  /// A vector of the schema's struct `Stored`, from values that are laid out alike.
  template <class Stored, class Values>
  auto structs(const Values& values) {
    static_assert(sizeof(Stored) == sizeof(*values.data()));
    make_room(values.size() * sizeof(Stored));
    Stored* stored = nullptr;
    const auto vector = builder_.CreateUninitializedVectorOfStructs(values.size(), &stored);
    if (!values.empty())
      std::memcpy(static_cast<void*>(stored), values.data(), values.size() * sizeof(Stored));
    return vector;
  }

  /// Packs `count` rows. `row(index)` returns `fields(...)`, and is called twice.
  template <class Row>
  flatbuffers::Offset<schema::Records> records(size_t count, Row row) {
    const std::array<uint32_t, 2> starts{0, static_cast<uint32_t>(count)};
    return listed_records(starts, [&](size_t, size_t index) { return row(index); });
  }

  /// Packs lists one after another, in parallel. `row(list, index)` returns `fields(...)`.
  template <class Row>
  flatbuffers::Offset<schema::Records> listed_records(std::span<const uint32_t> starts, Row row,
                                                      Packing packing = Packing::kBytes) {
    using Fields = decltype(row(0, 0));
    const auto for_rows = [&](size_t first_list, size_t end_list, auto visit) {
      for (size_t list = first_list; list < end_list; ++list) {
        for (size_t index = 0, count = starts[list + 1] - starts[list]; index < count; ++index) {
          visit(row(list, index));
        }
      }
    };
    std::array<std::atomic<uint64_t>, std::tuple_size_v<Fields>> all_bits{};
    for_each_range(starts.size() - 1, [&](size_t begin, size_t end) {
      Fields bits{};
      for_rows(begin, end, [&](const Fields& values) {
        for (size_t field = 0; field < values.size(); ++field) bits[field] |= values[field];
      });
      for (size_t field = 0; field < bits.size(); ++field) all_bits[field] |= bits[field];
    });
    std::array<uint8_t, std::tuple_size_v<Fields>> widths{};
    size_t row_bits = 0;
    size_t stride = 0;
    for (size_t field = 0; field < widths.size(); ++field) {
      row_bits += widths[field] = static_cast<uint8_t>(std::bit_width(all_bits[field].load()));
      stride += (widths[field] + 7) / 8;
    }
    const bool in_bits = packing == Packing::kBits && row_bits < 64 && (row_bits + 7) / 8 < stride;
    if (in_bits) {
      stride = (row_bits + 7) / 8;
    } else {
      for (uint8_t& width : widths) width = static_cast<uint8_t>((width + 7) / 8);
    }

    const size_t size = starts.back() * stride;
    make_room(size);
    uint8_t* table = nullptr;
    const auto bytes = builder_.CreateUninitializedVector(size + rt::kColumnPadding, &table);
    std::memset(table + size, 0, rt::kColumnPadding);
    for_each_range(starts.size() - 1, [&](size_t begin, size_t end) {
      uint8_t* out = table + starts[begin] * stride;
      const uint8_t* const limit = table + starts[end] * stride;
      // Storing a whole word is faster than storing its bytes, but it must not spill into the rows
      // that another thread is writing.
      const auto put = [&](uint64_t value, size_t width) {
        if (limit - out >= 8) {
          std::memcpy(out, &value, 8);
        } else {
          std::memcpy(out, &value, width);
        }
        out += width;
      };
      for_rows(begin, end, [&](const Fields& values) {
        if (in_bits) {
          uint64_t word = 0;
          for (size_t field = values.size(); field-- > 0;)
            word = word << widths[field] | values[field];
          return put(word, stride);
        }
        for (size_t field = 0; field < values.size(); ++field) put(values[field], widths[field]);
      });
    });
    return schema::CreateRecords(builder_, starts.back(), array(widths), bytes, in_bits);
  }

  template <class Table>
  Section finish(flatbuffers::Offset<Table> root, std::vector<Fact> facts) {
    builder_.Finish(root);
    return {kind_, builder_.Release(), std::move(facts)};
  }

 private:
  static void for_each_range(size_t count, const std::function<void(size_t, size_t)>& work);
  void make_room(uint64_t bytes) const;

  SectionKind kind_;
  flatbuffers::FlatBufferBuilder builder_;
};

/// Where each of `count` lists starts, and where the last ends.
template <class SizeOf>
std::vector<uint32_t> list_starts(size_t count, SizeOf size_of) {
  std::vector<uint32_t> starts(count + 1);
  for (size_t list = 0; list < count; ++list) {
    starts[list + 1] = starts[list] + static_cast<uint32_t>(size_of(list));
  }
  return starts;
}

/// One row for `SectionWriter::records`.
template <class... Fields>
std::array<uint64_t, sizeof...(Fields)> fields(Fields... values) {
  return {static_cast<uint64_t>(values)...};
}

}  // namespace pf::compiler
