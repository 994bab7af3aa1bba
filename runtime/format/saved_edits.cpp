#include "runtime/format/saved_edits.hpp"

#include <algorithm>

#include "runtime/base/checksum.hpp"
#include "runtime/base/column.hpp"

namespace pf::rt {
namespace {

struct SavedHeader {
  std::array<char, 4> magic{'P', 'F', 'W', 'E'};
  uint32_t version = 2;
  uint64_t base = 0;  ///< A hash of the map.
  /// The bytes of all groups. Version 1 has its counts of runs and of links here.
  uint64_t extent = 0;

  std::array<SavedGroup, 2> groups_of_version_1() const {
    return {{{SavedRun::kTag, sizeof(SavedRun), static_cast<uint32_t>(extent)},
             {SavedLink::kTag, sizeof(SavedLink), static_cast<uint32_t>(extent >> 32)}}};
  }
  uint64_t body_bytes() const {
    return version == 1 ? groups_of_version_1()[0].bytes() + groups_of_version_1()[1].bytes()
                        : extent;
  }
};
static_assert(sizeof(SavedHeader) == 24 && sizeof(SavedGroup) == 12);

}  // namespace

pf_status check_save(std::span<const uint8_t> bytes, uint64_t base) {
  constexpr SavedHeader kOurs;
  const size_t compared = std::min(bytes.size(), kOurs.magic.size());
  if (!std::equal(kOurs.magic.begin(), kOurs.magic.begin() + compared, bytes.begin()))
    return PF_NOT_AN_ARTIFACT;
  if (bytes.size() < sizeof(SavedHeader) + sizeof(uint64_t)) return PF_TRUNCATED;
  const uint8_t* next = bytes.data();
  const auto header = take_record<SavedHeader>(next);
  if (header.version == 0 || header.version > kOurs.version) return PF_WRONG_VERSION;
  const size_t covered = bytes.size() - sizeof(uint64_t);
  if (covered - sizeof header < header.body_bytes()) return PF_TRUNCATED;
  if (covered - sizeof header != header.body_bytes() ||
      checksum(bytes.data(), covered) != load_word(&bytes[covered])) {
    return PF_DAMAGED;
  }
  SavedGroups groups(bytes);
  for (SavedGroup group{}; groups.next(group, next);) continue;
  if (!groups.at_end()) return PF_DAMAGED;
  return header.base == base ? PF_OK : PF_WRONG_MAP;
}

SavedGroups::SavedGroups(std::span<const uint8_t> bytes)
    : next_(bytes.data()), end_(bytes.data() + bytes.size() - sizeof(uint64_t)) {
  const auto header = take_record<SavedHeader>(next_);
  if (header.version != 1) return;
  implied_ = header.groups_of_version_1();
  implied_left_ = implied_.size();
}

bool SavedGroups::next(SavedGroup& group, const uint8_t*& records) {
  records = next_;
  if (implied_left_ > 0) {
    group = implied_[implied_.size() - implied_left_--];
  } else if (static_cast<size_t>(end_ - next_) >= sizeof group) {
    group = take_record<SavedGroup>(records);
  } else {
    return false;
  }
  if (group.bytes() > static_cast<size_t>(end_ - records)) return false;
  next_ = records + group.bytes();
  return true;
}

SaveWriter::SaveWriter(uint8_t* bytes) : bytes_(bytes), size_(sizeof(SavedHeader)) {}

void SaveWriter::put(SavedTag tag, const void* record, uint32_t record_bytes) {
  if (tag != group_.tag) {
    group_ = {tag, record_bytes, 0};
    group_start_ = size_;
    size_ += sizeof group_;
  }
  ++group_.count;
  if (bytes_ != nullptr) {
    std::memcpy(bytes_ + group_start_, &group_, sizeof group_);
    std::memcpy(bytes_ + size_, record, record_bytes);
  }
  size_ += record_bytes;
}

void SaveWriter::finish(uint64_t base) {
  const SavedHeader header{.base = base, .extent = size_ - sizeof header};
  std::memcpy(bytes_, &header, sizeof header);
  const uint64_t sum = checksum(bytes_, size_);
  std::memcpy(bytes_ + size_, &sum, sizeof sum);
}

}  // namespace pf::rt
