#include "runtime/format/container.hpp"

#include "runtime/base/checksum.hpp"
#include "runtime/format/format.hpp"
#include "runtime/format/mapped_file.hpp"

#ifdef PF_WITH_ZSTD
#include <zstd.h>
#endif

namespace pf::rt {
namespace {

pf_status inflate([[maybe_unused]] const pf_allocator& allocator,
                  [[maybe_unused]] std::span<const uint8_t> stored,
                  [[maybe_unused]] std::span<uint8_t> out) {
#ifdef PF_WITH_ZSTD
#ifdef ZSTD_STATIC_LINKING_ONLY
  Buffer<uint64_t> memory;
  if (!memory.allocate(allocator, ZSTD_estimateDCtxSize() / 8 + 1)) return PF_OUT_OF_MEMORY;
  ZSTD_DCtx* decoder = ZSTD_initStaticDCtx(memory.data(), memory.size() * 8);
#else
  // zstd allows a decoder in the caller's memory only when it is linked statically.
  ZSTD_DCtx* decoder = ZSTD_createDCtx();
  if (decoder == nullptr) return PF_OUT_OF_MEMORY;
#endif
  const size_t size =
      ZSTD_decompressDCtx(decoder, out.data(), out.size(), stored.data(), stored.size());
#ifndef ZSTD_STATIC_LINKING_ONLY
  ZSTD_freeDCtx(decoder);
#endif
  return size == out.size() ? PF_OK : PF_DAMAGED;
#else
  return PF_NO_ZSTD;
#endif
}

bool fits(const schema::Place& place, uint64_t earliest, uint64_t file_size) {
  return place.offset() == align_section(earliest) && place.offset() <= file_size &&
         place.stored_size() <= file_size - place.offset() && place.size() > 0 &&
         place.size() <= kMaxSectionBytes &&
         (place.compressed() != 0 ? place.size() <= place.stored_size() * kMaxInflation
                                  : place.size() == place.stored_size());
}

}  // namespace

template <class Visit>
void Container::for_each_section(Visit visit) const {
  size_t index = 0;
  for (uint32_t agent = 0; agent < directory_->agents()->size(); ++agent) {
    for (const schema::Section* section : *directory_->agents()->Get(agent)->sections()) {
      visit(index++, agent, *section);
    }
  }
}

pf_status Container::open(const pf_allocator& allocator, std::span<const uint8_t> file,
                          bool trusted, bool copy) {
  file_ = file;
  trusted_ = trusted;
  if (!file.empty() && (copy || reinterpret_cast<uintptr_t>(file.data()) % 8 != 0)) {
    if (!copy_.allocate(allocator, file.size() / 8 + 1)) return PF_OUT_OF_MEMORY;
    std::memcpy(copy_.data(), file.data(), file.size());
    file_ = {reinterpret_cast<const uint8_t*>(copy_.data()), file.size()};
  }
  const pf_status status = read_directory();
  return status == PF_OK ? read_sections(allocator) : status;
}

pf_status Container::read_directory() {
  const size_t compared = std::min(file_.size(), kMagic.size());
  if (!std::equal(file_.begin(), file_.begin() + static_cast<ptrdiff_t>(compared),
                  kMagic.begin())) {
    return PF_NOT_AN_ARTIFACT;
  }
  if (file_.size() < sizeof(Header)) return PF_TRUNCATED;
  Header header;
  std::memcpy(&header, file_.data(), sizeof header);
  if (header.version < kOldestFormatVersion || header.version > kFormatVersion)
    return PF_WRONG_VERSION;
  version_ = header.version;
  if (header.file_size > file_.size()) return PF_TRUNCATED;
  if (header.file_size < sizeof header + uint64_t{header.directory_size} ||
      header.directory_size > kMaxSectionBytes) {
    return PF_DAMAGED;
  }
  // Archives pad their entries, so bytes past the stated size are not ours to judge.
  file_ = file_.first(static_cast<size_t>(header.file_size));
  directory_size_ = header.directory_size;

  const SectionBytes directory{file_.subspan(sizeof header, directory_size_)};
  if (checksum(directory.bytes.data(), directory_size_) != header.directory_checksum) {
    return PF_DAMAGED;
  }
  directory_ = directory.root<schema::Directory>();
  const size_t agents = directory_ != nullptr ? directory_->agents()->size() : 0;
  return agents >= 1 && agents <= kMaxAgents ? PF_OK : PF_DAMAGED;
}

pf_status Container::read_sections(const pf_allocator& allocator) {
  bool in_place = true;
  size_t count = 0;
  uint64_t end = sizeof(Header) + directory_size_;
  uint64_t inflated_bytes = 0;
  for_each_section([&](size_t, size_t, const schema::Section& section) {
    const schema::Place& place = *section.place();
    in_place =
        in_place && reinterpret_cast<uintptr_t>(&place) % 8 == 0 && fits(place, end, file_.size());
    if (!in_place) return;
    end = place.offset() + place.stored_size();
    if (place.compressed() != 0) inflated_bytes += align_section(place.size());
    ++count;
  });
  if (!in_place || end != file_.size()) return PF_DAMAGED;
  // The caller's allocator decides for itself what pages to use.
  const uint64_t room =
      allocator.allocate == nullptr ? room_for_large_pages(inflated_bytes) : inflated_bytes;
  if (room != static_cast<size_t>(room) || !sections_.allocate(allocator, count) ||
      !inflated_.allocate(allocator, static_cast<size_t>(room / 8))) {
    return PF_OUT_OF_MEMORY;
  }

  pf_status status = PF_OK;
  auto* unused = reinterpret_cast<uint8_t*>(inflated_.data());
  if (room > inflated_bytes) unused = prefer_large_pages(unused, static_cast<size_t>(room));
  for_each_section([&](size_t, size_t, const schema::Section& section) {
    if (status != PF_OK) return;
    const schema::Place& place = *section.place();
    std::span<const uint8_t> bytes = file_.subspan(static_cast<size_t>(place.offset()),
                                                   static_cast<size_t>(place.stored_size()));
    if (place.compressed() != 0) {
      const std::span<uint8_t> out(unused, static_cast<size_t>(place.size()));
      status = inflate(allocator, bytes, out);
      unused += align_section(out.size());
      bytes = out;
    }
    if (status == PF_OK && !trusted_ && checksum(bytes.data(), bytes.size()) != place.checksum()) {
      status = PF_DAMAGED;
    }
    sections_.push(bytes);
  });
  return status;
}

SectionBytes Container::section(size_t agent, schema::SectionKind kind) const {
  SectionBytes found{.trusted = trusted_};
  for_each_section([&](size_t index, size_t owner, const schema::Section& section) {
    if (owner == agent && section.kind() == kind) found.bytes = sections_[index];
  });
  return found;
}

size_t Container::stored_size() const {
  uint64_t size = sizeof(Header) + directory_size_;
  for (const std::span<const uint8_t> bytes : sections_) size = align_section(size) + bytes.size();
  return static_cast<size_t>(size);
}

void Container::write_stored(uint8_t* out) const {
  size_t end = sizeof(Header) + directory_size_;
  std::memcpy(out, file_.data(), end);
  for_each_section([&](size_t index, size_t, const schema::Section& section) {
    const std::span<const uint8_t> bytes = sections_[index];
    const auto offset = static_cast<size_t>(align_section(end));
    std::memset(out + end, 0, offset - end);
    std::memcpy(out + offset, bytes.data(), bytes.size());
    end = offset + bytes.size();
    const schema::Place place(offset, bytes.size(), bytes.size(), section.place()->checksum(), 0);
    std::memcpy(out + (reinterpret_cast<const uint8_t*>(section.place()) - file_.data()), &place,
                sizeof place);
  });
  const Header header{.directory_size = static_cast<uint32_t>(directory_size_),
                      .file_size = end,
                      .directory_checksum = checksum(out + sizeof header, directory_size_)};
  std::memcpy(out, &header, sizeof header);
}

}  // namespace pf::rt
