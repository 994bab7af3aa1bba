// The bytes of a save game, which hold a world's net edits as groups of records. To save a new kind
// of edit, give it a tag and a record type; the version stays. docs/worlds.md gives the format.
#pragma once

#include <array>
#include <cstring>
#include <span>
#include <type_traits>

#include "pf/pf.h"

namespace pf::rt {

/// Players keep their saves, so a tag's number and its record never change.
enum class SavedTag : uint32_t {
  kNone = 0,
  kRuns = 1,
  kSwitchedLinks = 2,
  kGridLinks = 3,
  kBarriers = 5,
  kObstacles = 16,
  kObstacleCorners = 17,
  kMeshLinks = 18,
};

struct SavedRun {
  static constexpr SavedTag kTag = SavedTag::kRuns;
  uint32_t index;  ///< The agent; or a closed face, with the rest zero.
  uint16_t x, y, length, terrain;
};
struct SavedLink {
  static constexpr SavedTag kTag = SavedTag::kSwitchedLinks;
  uint32_t id, on;
};
struct SavedGridLink {
  static constexpr SavedTag kTag = SavedTag::kGridLinks;
  uint32_t id, one_way;
  uint16_t from_x, from_y, to_x, to_y;
  double cost;
};
static_assert(sizeof(SavedGridLink) == 24);
struct SavedBarriers {
  static constexpr SavedTag kTag = SavedTag::kBarriers;
  uint32_t agent;
  uint16_t x, y;
  uint32_t sides;  ///< A bit for each pf_direction from which the cell cannot be entered.
};
static_assert(sizeof(SavedBarriers) == 12);
static_assert(sizeof(SavedRun) == 12 && sizeof(SavedLink) == 8);

/// Comes before the records that it counts.
struct SavedGroup {
  SavedTag tag;
  uint32_t record_bytes;
  uint32_t count;

  uint64_t bytes() const { return uint64_t{record_bytes} * count; }
};

template <class Record>
Record take_record(const uint8_t*& next) {
  Record record;
  std::memcpy(&record, next, sizeof record);
  next += sizeof record;
  return record;
}

/// PF_OK, PF_NOT_AN_ARTIFACT if these are not saved edits, PF_WRONG_VERSION, PF_TRUNCATED,
/// PF_DAMAGED, or PF_WRONG_MAP if they were not saved from a map with this hash.
pf_status check_save(std::span<const uint8_t> bytes, uint64_t base);

/// Steps through the groups of a checked save, of any version.
class SavedGroups {
 public:
  explicit SavedGroups(std::span<const uint8_t> bytes);

  /// False after the last group, or at one that overruns the save.
  bool next(SavedGroup& group, const uint8_t*& records);
  bool at_end() const { return next_ == end_; }

 private:
  const uint8_t* next_;
  const uint8_t* end_;
  /// Version 1 has two groups, which its header describes.
  std::array<SavedGroup, 2> implied_{};
  size_t implied_left_ = 0;
};

/// Passes each record of a checked save to the one of `stages` that takes its type, until that
/// gives a status other than PF_OK. A group that none takes gives PF_WRONG_VERSION.
template <class... Records, class... Stages>
pf_status read_save(std::span<const uint8_t> bytes, Stages... stages) {
  SavedGroups groups(bytes);
  SavedGroup group{};
  const uint8_t* next = nullptr;
  pf_status status = PF_OK;
  const auto read_as = [&]<class Record>(std::type_identity<Record>, auto& stage) {
    if (group.tag != Record::kTag) return false;
    if (group.record_bytes != sizeof(Record)) status = PF_DAMAGED;
    for (uint32_t index = 0; index < group.count && status == PF_OK; ++index)
      status = stage(take_record<Record>(next));
    return true;
  };
  while (status == PF_OK && groups.next(group, next)) {
    if (!(read_as(std::type_identity<Records>(), stages) || ...)) return PF_WRONG_VERSION;
  }
  return status == PF_OK || status == PF_OUT_OF_MEMORY ? status : PF_DAMAGED;
}

/// Takes records in order, and starts a group wherever their type changes.
class SaveWriter {
 public:
  /// With no `bytes`, it only measures.
  explicit SaveWriter(uint8_t* bytes = nullptr);

  template <class Record>
  void put(const Record& record) {
    put(Record::kTag, &record, sizeof record);
  }
  /// Of the whole save.
  size_t size() const { return size_ + sizeof(uint64_t); }
  /// Writes the header and the checksum.
  void finish(uint64_t base);

 private:
  void put(SavedTag tag, const void* record, uint32_t record_bytes);

  uint8_t* bytes_;
  size_t size_;
  size_t group_start_ = 0;
  SavedGroup group_{};
};

/// Returns the size of a save, and writes it if `bytes` has room. `put_records` takes a SaveWriter.
template <class HashBase, class PutRecords>
size_t write_save(std::span<uint8_t> bytes, HashBase hash_base, PutRecords put_records) {
  SaveWriter measure;
  put_records(measure);
  if (bytes.size() >= measure.size()) {
    SaveWriter writer(bytes.data());
    put_records(writer);
    writer.finish(hash_base());
  }
  return measure.size();
}

}  // namespace pf::rt
