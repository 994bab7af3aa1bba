#include "runtime/core/labels/label_filter.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "compiler/base/random.hpp"

namespace pf::test {
namespace {

// Random labels for a few regions, packed to the bit as an artifact packs them.
struct PackedLabels {
  static constexpr uint32_t kRegions = 6;
  static constexpr uint32_t kMostEntries = 90;

  std::vector<uint32_t> first_entry{0};
  std::vector<uint32_t> first_mask{0};
  std::vector<uint64_t> masks;
  std::vector<std::array<uint64_t, 3>> rows;
  std::vector<uint8_t> bytes;
  rt::LabelSide side;

  PackedLabels(compiler::Random& random, std::array<uint32_t, 3> widths) {
    const auto limit = [&](size_t field) { return uint64_t{1} << widths[field]; };
    for (uint32_t region = 0; region < kRegions; ++region) {
      const uint64_t mask_count = 1 + random.below(std::min<uint64_t>(limit(2), 80));
      for (uint64_t mask = 0; mask < mask_count; ++mask)
        masks.push_back(uint64_t{random.below(UINT32_MAX)} << 32 | random.below(UINT32_MAX));
      for (uint64_t left = random.below(kMostEntries); left > 0; --left) {
        rows.push_back(
            {random.below(limit(0) - 1), random.below(limit(1)), random.below(mask_count)});
      }
      std::sort(rows.begin() + first_entry.back(), rows.end());
      first_entry.push_back(static_cast<uint32_t>(rows.size()));
      first_mask.push_back(static_cast<uint32_t>(masks.size()));
    }
    const size_t stride = (widths[0] + widths[1] + widths[2] + 7) / 8;
    for (const auto& [hub, node, mask] : rows) {
      const uint64_t word = (mask << widths[1] | node) << widths[0] | hub;
      for (size_t byte = 0; byte < stride; ++byte)
        bytes.push_back(static_cast<uint8_t>(word >> 8 * byte));
    }
    bytes.resize(bytes.size() + rt::kColumnPadding);
    masks.resize(masks.size() + rt::kMaskPadding);
    side.hub = {bytes.data(), stride, limit(0) - 1, 0};
    side.node = {bytes.data(), stride, limit(1) - 1, widths[0]};
    side.detail = {bytes.data(), stride, limit(2) - 1, (widths[0] + widths[1]) % 64};
    side.first_entry = first_entry;
    side.first_mask = first_mask;
    side.masks = masks;
  }
};

}  // namespace

TEST_CASE("every instruction set's label filter keeps the entries that the plain one keeps") {
  for (uint32_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    compiler::Random random(seed);
    const PackedLabels labels(random, {2 + random.below(25), random.below(29), random.below(11)});
    const auto region = static_cast<uint32_t>(random.below(PackedLabels::kRegions));
    const auto bit = static_cast<uint32_t>(random.below(64));
    const auto hub_limit = static_cast<uint32_t>(
        seed % 2 == 0 ? labels.side.hub.mask : random.below(labels.side.hub.mask));
    std::vector<uint64_t> expected;
    for (size_t row = labels.first_entry[region]; row < labels.first_entry[region + 1]; ++row) {
      const auto [hub, node, mask] = labels.rows[row];
      if (hub < hub_limit && (labels.masks[labels.first_mask[region] + mask] >> bit & 1) != 0)
        expected.push_back(hub << 32 | node);
    }

    std::array<bool, PackedLabels::kMostEntries> seen{};
    std::array<rt::LabelEntry, PackedLabels::kMostEntries + rt::kFilterSlack> out{};
    const auto kept = [&](size_t count) {
      std::vector<uint64_t> entries;
      for (const auto [hub, node] : std::span(out).first(count))
        entries.push_back(uint64_t{hub} << 32 | node);
      out = {};
      return entries;
    };
    const auto sees = [&](uint64_t mask) { return (mask >> bit & 1) != 0; };
    REQUIRE(kept(filter_label(labels.side, region, hub_limit, sees, seen.data(), out.data())) ==
            expected);
    for (int set = rt::widest_instruction_set(); set < rt::kInstructionSetCount; ++set) {
      CAPTURE(set);
      const rt::MaskFilter filter(labels.side, static_cast<rt::InstructionSet>(set));
      CHECK(kept(filter(region, hub_limit, bit, seen.data(), out.data())) == expected);
      CHECK(kept(filter.filter_by(region, hub_limit, sees, seen.data(), out.data())) == expected);
    }
  }
}

}  // namespace pf::test
