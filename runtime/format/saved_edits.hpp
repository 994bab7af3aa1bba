// The bytes of a save game, which hold a world's net edits. docs/worlds.md gives the format.
#pragma once

#include <array>
#include <cstring>
#include <span>

#include "pf/pf.h"
#include "runtime/base/checksum.hpp"

namespace pf::rt {

struct SavedHeader {
  std::array<char, 4> magic{'P', 'F', 'W', 'E'};
  /// Players keep their saves: a new version must go on reading the old ones.
  uint32_t version = 1;
  uint64_t base = 0;  ///< A hash of the map.
  uint32_t run_count = 0;
  uint32_t link_count = 0;

  /// Of the whole save, which ends with a checksum.
  uint64_t saved_size() const;
};
struct SavedRun {
  uint32_t index;  ///< The agent; or a closed face, with the rest zero.
  uint16_t x, y, length, terrain;
};
struct SavedLink {
  uint32_t id, on;
};
static_assert(sizeof(SavedHeader) == 24 && sizeof(SavedRun) == 12 && sizeof(SavedLink) == 8);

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

/// Passes each record of a checked save to `stage`, until that gives a status other than PF_OK.
template <class StageRun, class StageLink>
pf_status read_save(std::span<const uint8_t> bytes, StageRun stage_run, StageLink stage_link) {
  const uint8_t* next = bytes.data();
  const auto header = take_record<SavedHeader>(next);
  pf_status status = PF_OK;
  for (uint32_t index = 0; index < header.run_count && status == PF_OK; ++index)
    status = stage_run(take_record<SavedRun>(next));
  for (uint32_t index = 0; index < header.link_count && status == PF_OK; ++index)
    status = stage_link(take_record<SavedLink>(next));
  return status == PF_OK || status == PF_OUT_OF_MEMORY ? status : PF_DAMAGED;
}

/// Returns the size of a save, and writes it if `bytes` has room. `for_each_record(visit_run,
/// visit_link)` lists the runs and then the links.
template <class HashBase, class ForEachRecord>
size_t write_save(std::span<uint8_t> bytes, HashBase hash_base, ForEachRecord for_each_record) {
  SavedHeader header;
  for_each_record([&](SavedRun) { ++header.run_count; }, [&](SavedLink) { ++header.link_count; });
  const auto size = static_cast<size_t>(header.saved_size());
  if (bytes.size() < size) return size;

  uint8_t* next = bytes.data();
  const auto put = [&](const auto& record) {
    std::memcpy(next, &record, sizeof record);
    next += sizeof record;
  };
  header.base = hash_base();
  put(header);
  for_each_record(put, put);
  put(checksum(bytes.data(), size - sizeof(uint64_t)));
  return size;
}

}  // namespace pf::rt
