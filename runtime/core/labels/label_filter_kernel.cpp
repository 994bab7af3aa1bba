#include <bit>

#include "runtime/base/kernels.hpp"
#include "runtime/core/labels/label_filter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/core/labels/label_filter_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pf::rt::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
// Without byte shuffles the plain filter is faster.
constexpr MaskFilter::Kernel kFilter = nullptr;
#else
using Words = hn::CappedTag<uint64_t, kFilterSlack>;
using Bytes = hn::Repartition<uint8_t, Words>;
using Halves = hn::Repartition<uint32_t, Words>;
constexpr uint32_t kLanes = hn::MaxLanes(Words());

// For each set of words to keep, the halves that move them to the front. Highway's Compress has a
// table like it, but would take the set from a vector, which makes the loop longer.
constexpr auto kCompactions = [] {
  std::array<std::array<uint32_t, 2 * kLanes>, 1U << kLanes> table{};
  for (uint32_t keep = 0; keep < table.size(); ++keep) {
    for (uint32_t half = 0, kept = 0; half < 2 * kLanes; ++half) {
      if ((keep >> (half / 2) & 1) != 0) table[keep][kept++] = half;
    }
  }
  return table;
}();

// The highest bit of each word.
uint32_t top_bits(hn::Vec<Words> words) {
  const hn::RebindToSigned<Words> d;
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(d, hn::Lt(hn::BitCast(d, words), hn::Zero(d)), bytes.data());
  return bytes[0];
}

// Two rows in each 128-bit block, which is as far as a byte shuffle radii.
hn::Vec<Bytes> load_rows(const uint8_t* rows, [[maybe_unused]] size_t stride) {
#if HWY_MAX_BYTES == 16
  return hn::LoadU(Bytes(), rows);
#else
  const hn::Half<Bytes> half;
  return hn::Combine(Bytes(), hn::LoadU(half, rows + 2 * stride), hn::LoadU(half, rows));
#endif
}

// Bit i is whether mask i has `bit`. It reads on into the next region's masks, or their padding.
uint64_t masks_with(const uint64_t* masks, size_t count, uint32_t bit) {
  const auto to_top = static_cast<int>(63 - bit);
  uint64_t found = 0;
  for (size_t first = 0; first < count; first += kMaskPadding) {
    for (size_t at = first; at < first + kMaskPadding; at += kLanes)
      found |= uint64_t{top_bits(hn::ShiftLeftSame(hn::LoadU(Words(), masks + at), to_top))} << at;
  }
  return found;
}

size_t filter_rows(const LabelSide& label, const MaskFilter::Shuffles& shuffles, uint32_t region,
                   uint32_t hub_limit, uint32_t bit, LabelEntry* out) {
  const Words d;
  const uint32_t first_mask = label.first_mask[region];
  const auto visible = hn::Set(d, masks_with(label.masks.data() + first_mask,
                                             label.first_mask[region + 1] - first_mask, bit));
  const auto to_entries = load_rows(shuffles.to_entries.data(), 0);
  const auto to_details = load_rows(shuffles.to_details.data(), 0);
  const auto limit = hn::Set(d, hub_limit);
  const auto last_bit = hn::Set(d, 63);
  const size_t stride = label.hub.stride;
  const uint8_t* rows = label.hub.bytes + label.first_entry[region] * stride;
  size_t count = 0;
  for (uint32_t left = label.first_entry[region + 1] - label.first_entry[region];;
       left -= kLanes, rows += kLanes * stride) {
    const auto packed = load_rows(rows, stride);
    const auto entries = hn::BitCast(d, hn::TableLookupBytesOr0(packed, to_entries));
    const auto details = hn::BitCast(d, hn::TableLookupBytesOr0(packed, to_details));
    const auto hubs = hn::And(entries, hn::Set(d, UINT32_MAX));
    const uint32_t wanted = top_bits(hn::Sub(hubs, limit)) & ((1U << std::min(left, kLanes)) - 1);
    const uint32_t keep = wanted & top_bits(hn::Shl(visible, hn::AndNot(details, last_bit)));
    const auto order = hn::IndicesFromVec(Halves(), hn::LoadU(Halves(), kCompactions[keep].data()));
    hn::StoreU(hn::TableLookupLanes(hn::BitCast(Halves(), entries), order), Halves(),
               reinterpret_cast<uint32_t*>(out + count));
    count += hwy::PopCount(keep);
    if (wanted != (1U << kLanes) - 1) return count;
  }
}
constexpr MaskFilter::Kernel kFilter = filter_rows;
#endif

}  // namespace
}  // namespace pf::rt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pf::rt {
namespace {

void place_field(std::array<uint8_t, 16>& shuffle, size_t target, const Column& field,
                 const Column& first) {
  for (size_t row = 0; row < 2; ++row) {
    for (size_t byte = 0; byte * 8 < static_cast<size_t>(std::popcount(field.mask)); ++byte) {
      shuffle[8 * row + target + byte] = static_cast<uint8_t>(
          row * field.stride + static_cast<size_t>(field.bytes - first.bytes) + byte);
    }
  }
}

}  // namespace

MaskFilter::MaskFilter(const LabelSide& label, InstructionSet limit) : label_(&label) {
  if (label.hub.stride == 0 || label.hub.stride > 8 ||
      (label.hub.mask | label.node.mask) > UINT32_MAX) {
    return;
  }
  constexpr uint8_t kZeroByte = 0x80;
  kernel_ = *pick_form(PF_KERNEL_FORMS(kFilter), limit);
  shuffles_.to_entries.fill(kZeroByte);
  shuffles_.to_details.fill(kZeroByte);
  place_field(shuffles_.to_entries, 0, label.hub, label.hub);
  place_field(shuffles_.to_entries, 4, label.node, label.hub);
  place_field(shuffles_.to_details, 0, label.detail, label.hub);
}

}  // namespace pf::rt
#endif
