// Picks the entries of a region's label that one query point may use. An entry's path starts with a
// straight walk to a vertex, and its visibility mask says which points of the region see that
// vertex.
#pragma once

#include "runtime/base/vectors.hpp"
#include "runtime/core/labels/labels.hpp"

namespace pf::rt {

struct LabelEntry {
  uint32_t hub;
  uint32_t node;
};

/// The most words that a filter's vectors hold.
inline constexpr size_t kFilterWords = 8;
/// A filter may overwrite this many entries past those that it keeps.
inline constexpr size_t kFilterSlack = 2 * kFilterWords;

/// Keeps, in order, the entries below `hub_limit` whose visibility mask `sees` accepts. Returns how
/// many. `seen` has room for the region's masks.
template <class Sees>
size_t filter_label(const LabelSide& label, uint32_t region, uint32_t hub_limit, Sees sees,
                    bool* seen, LabelEntry* out) {
  // Entries share masks, which come roughly in the order of first use. So each is tested once, and
  // a long trip tests only the first few batches.
  constexpr uint64_t kBatch = 16;
  const uint64_t* masks = label.masks.data() + label.first_mask[region];
  const uint64_t mask_count = label.first_mask[region + 1] - label.first_mask[region];
  uint64_t tested = 0;
  const BitColumn hubs = label.hub;
  const BitColumn nodes = label.node;
  const BitColumn details = label.detail;
  // Rows are counted, as they have no bytes if every field is zero.
  uint32_t left = label.first_entry[region + 1] - label.first_entry[region];
  size_t count = 0;
  for (size_t row = label.first_entry[region] * hubs.stride; left > 0; --left, row += hubs.stride) {
    const auto hub = static_cast<uint32_t>(hubs.at_byte(row));
    if (hub >= hub_limit) break;
    const uint64_t mask = details.at_byte(row);
    if (mask >= tested) [[unlikely]] {
      for (const uint64_t end = std::min(mask + kBatch, mask_count); tested < end; ++tested)
        seen[tested] = sees(masks[tested]);
    }
    out[count] = {hub, static_cast<uint32_t>(nodes.at_byte(row))};
    count += static_cast<size_t>(seen[mask]);
  }
  return count;
}

/// The same where each visibility mask has a bit for each point of the region. It takes several
/// entries at a time if the label's rows are narrow enough.
class MaskFilter {
 public:
  /// A byte shuffle that spreads two packed rows over two words.
  using Shuffle = std::array<uint8_t, 16>;
  using Kernel = size_t (*)(const LabelSide& label, const Shuffle& spread, uint32_t region,
                            uint32_t hub_limit, uint32_t bit, LabelEntry* out);
  /// A bit for each mask of a region, which is set if the point is in it.
  using SeenBits = std::array<uint64_t, kFilterWords>;
  /// The kernel for masks that have been tested, and how many of them it can take.
  struct TestedKernel {
    size_t (*filter)(const LabelSide& label, const Shuffle& spread, uint32_t region,
                     uint32_t hub_limit, const SeenBits& seen, LabelEntry* out);
    uint32_t most_masks;
  };

  MaskFilter() = default;
  /// `label` must outlive this.
  explicit MaskFilter(const LabelSide& label, InstructionSet limit = widest_instruction_set());

  size_t operator()(uint32_t region, uint32_t hub_limit, uint32_t bit, bool* seen,
                    LabelEntry* out) const {
    if (kernel_ != nullptr && label_->first_mask[region + 1] - label_->first_mask[region] <= 64)
      return kernel_(*label_, spread_, region, hub_limit, bit, out);
    return filter_plainly(region, hub_limit, bit, seen, out);
  }

  /// For masks of any other form, which `sees` tests.
  template <class Sees>
  size_t filter_by(uint32_t region, uint32_t hub_limit, Sees sees, bool* seen,
                   LabelEntry* out) const {
    const LabelSide& label = *label_;
    const uint32_t count = label.first_mask[region + 1] - label.first_mask[region];
    const uint32_t first = label.first_entry[region];
    const uint32_t entries = label.first_entry[region + 1] - first;
    // The kernel needs every mask tested, which is a waste if most of the label will be skipped.
    if (count - 1 >= tested_kernel_.most_masks || entries == 0 ||
        label.hub[first + entries / 2] >= hub_limit) {
      return filter_label(label, region, hub_limit, sees, seen, out);
    }
    const uint64_t* masks = label.masks.data() + label.first_mask[region];
    SeenBits bits{};
    for (uint32_t word = 0; 64 * word < count; ++word) {
      uint64_t found = 0;
      for (uint32_t mask = std::min(count, 64 * word + 64); mask-- > 64 * word;)
        found = 2 * found + static_cast<uint64_t>(sees(masks[mask]));
      bits[word] = found;
    }
    return tested_kernel_.filter(label, spread_, region, hub_limit, bits, out);
  }

 private:
  [[gnu::noinline]] size_t filter_plainly(uint32_t region, uint32_t hub_limit, uint32_t bit,
                                          bool* seen, LabelEntry* out) const {
    const auto sees = [bit](uint64_t mask) { return (mask >> bit & 1) != 0; };
    return filter_label(*label_, region, hub_limit, sees, seen, out);
  }

  const LabelSide* label_ = nullptr;
  Kernel kernel_ = nullptr;
  TestedKernel tested_kernel_{};
  Shuffle spread_{};
};

}  // namespace pf::rt
