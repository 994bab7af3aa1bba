#pragma once

#include <array>
#include <bit>
#include <cstring>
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

/// What the docs and the command line call it.
const char* section_name(SectionKind kind);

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

  /// Packs `count` rows. `row(index)` returns a `std::array<uint64_t, N>`, and is called twice.
  template <class Row>
  flatbuffers::Offset<schema::Records> records(size_t count, Row row) {
    decltype(row(0)) all_bits{};
    for (size_t index = 0; index < count; ++index) {
      const auto fields = row(index);
      for (size_t field = 0; field < fields.size(); ++field) all_bits[field] |= fields[field];
    }
    std::array<uint8_t, all_bits.size()> widths{};
    size_t stride = 0;
    for (size_t field = 0; field < widths.size(); ++field) {
      stride += widths[field] = static_cast<uint8_t>((std::bit_width(all_bits[field]) + 7) / 8);
    }

    make_room(count * stride);
    uint8_t* out = nullptr;
    const auto bytes =
        builder_.CreateUninitializedVector(count * stride + rt::kColumnPadding, &out);
    for (size_t index = 0; index < count; ++index) {
      const auto fields = row(index);
      for (size_t field = 0; field < fields.size(); out += widths[field++]) {
        std::memcpy(out, &fields[field], sizeof(uint64_t));
      }
    }
    std::memset(out, 0, rt::kColumnPadding);
    return schema::CreateRecords(builder_, static_cast<uint32_t>(count), array(widths), bytes);
  }

  template <class Table>
  Section finish(flatbuffers::Offset<Table> root, std::vector<Fact> facts) {
    builder_.Finish(root);
    return {kind_, builder_.Release(), std::move(facts)};
  }

 private:
  void make_room(uint64_t bytes) const;

  SectionKind kind_;
  flatbuffers::FlatBufferBuilder builder_;
};

/// One row for `SectionWriter::records`.
template <class... Fields>
std::array<uint64_t, sizeof...(Fields)> fields(Fields... values) {
  return {static_cast<uint64_t>(values)...};
}

}  // namespace pf::compiler
