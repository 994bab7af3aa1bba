#include "runtime/format/saved_edits.hpp"

#include <algorithm>

#include "runtime/base/column.hpp"

namespace pf::rt {

uint64_t SavedHeader::saved_size() const {
  return sizeof *this + uint64_t{run_count} * sizeof(SavedRun) +
         uint64_t{link_count} * sizeof(SavedLink) + sizeof(uint64_t);
}

pf_status check_save(std::span<const uint8_t> bytes, uint64_t base) {
  constexpr SavedHeader kOurs;
  const size_t compared = std::min(bytes.size(), kOurs.magic.size());
  if (!std::equal(kOurs.magic.begin(), kOurs.magic.begin() + compared, bytes.begin()))
    return PF_NOT_AN_ARTIFACT;
  if (bytes.size() < sizeof(SavedHeader)) return PF_TRUNCATED;
  const uint8_t* next = bytes.data();
  const auto header = take_record<SavedHeader>(next);
  if (header.version != kOurs.version) return PF_WRONG_VERSION;
  if (bytes.size() < header.saved_size()) return PF_TRUNCATED;
  const size_t covered = bytes.size() - sizeof(uint64_t);
  if (bytes.size() != header.saved_size() ||
      checksum(bytes.data(), covered) != load_word(&bytes[covered])) {
    return PF_DAMAGED;
  }
  return header.base == base ? PF_OK : PF_WRONG_MAP;
}

}  // namespace pf::rt
