// Opens a `.pfa` file: a header, a directory, and one section for each map and index of each agent.
// Opening checks the header and the checksums, and inflates the compressed sections. What is inside
// a section is left to its own reader. docs/format.md describes the file.
#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/format/format.hpp"
#include "runtime/format/section.hpp"
#include "schema/directory_generated.h"

namespace pf::rt {

/// An artifact's directory and sections. Stored sections are used in place; the others are
/// inflated once.
class Container {
 public:
  /// `file` must outlive this, unless `copy` is set.
  [[nodiscard]] pf_status open(const pf_allocator& allocator, std::span<const uint8_t> file,
                               bool trusted, bool copy);

  const schema::Directory& directory() const { return *directory_; }
  uint32_t version() const { return version_; }
  SectionBytes section(size_t agent, schema::SectionKind kind) const;

  /// The size of this artifact with no section compressed.
  size_t stored_size() const;
  /// Fills `out`, of `stored_size()` bytes.
  void write_stored(uint8_t* out) const;

 private:
  pf_status read_directory();
  pf_status read_sections(const pf_allocator& allocator);
  template <class Visit>
  void for_each_section(Visit visit) const;

  std::span<const uint8_t> file_;
  bool trusted_ = false;
  uint32_t version_ = 0;
  const schema::Directory* directory_ = nullptr;
  size_t directory_size_ = 0;
  Buffer<uint64_t> copy_;
  Buffer<uint64_t> inflated_;
  List<std::span<const uint8_t>> sections_;  ///< In the directory's order.
};

using schema::SectionKind;

/// One agent's sections, by kind. Those that the artifact lacks are empty.
class AgentSections {
 public:
  uint32_t format_version = kFormatVersion;

  SectionBytes& operator[](SectionKind kind) { return by_kind_[static_cast<size_t>(kind)]; }
  const SectionBytes& operator[](SectionKind kind) const {
    return by_kind_[static_cast<size_t>(kind)];
  }
  bool has(SectionKind kind) const { return (*this)[kind].present(); }

 private:
  std::array<SectionBytes, static_cast<size_t>(SectionKind::MAX) + 1> by_kind_;
};

}  // namespace pf::rt
