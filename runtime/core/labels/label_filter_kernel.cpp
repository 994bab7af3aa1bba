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
constexpr uint32_t kLanes = hn::MaxLanes(Words());

uint32_t bits_of(hn::Mask<Words> mask) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(Words(), mask, bytes.data());
  return bytes[0];
}

// Two rows in each 128-bit block, which is as far as a byte shuffle reaches.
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
  const auto wanted = hn::Set(Words(), uint64_t{1} << bit);
  uint64_t found = 0;
  for (size_t first = 0; first < count; first += kViewPadding) {
    for (size_t at = first; at < first + kViewPadding; at += kLanes)
      found |= uint64_t{bits_of(hn::TestBit(hn::LoadU(Words(), masks + at), wanted))} << at;
  }
  return found;
}

size_t filter_rows(const LabelSide& label, const MaskFilter::Shuffles& shuffles, uint32_t region,
                   uint32_t hub_limit, uint32_t bit, LabelEntry* out) {
  const Words d;
  const hn::RebindToSigned<Words> signed_words;
  const uint32_t first_mask = label.first_view[region];
  const auto visible = hn::Set(d, masks_with(label.views.data() + first_mask,
                                             label.first_view[region + 1] - first_mask, bit));
  const auto to_entries = load_rows(shuffles.to_entries.data(), 0);
  const auto to_details = load_rows(shuffles.to_details.data(), 0);
  const auto limit = hn::Set(signed_words, hub_limit);
  const auto one = hn::Set(d, 1);
  const size_t stride = label.hub.stride;
  const uint8_t* rows = label.hub.bytes + label.first_entry[region] * stride;
  size_t count = 0;
  for (uint32_t left = label.first_entry[region + 1] - label.first_entry[region];;
       left -= kLanes, rows += kLanes * stride) {
    const auto packed = load_rows(rows, stride);
    const auto entries = hn::BitCast(d, hn::TableLookupBytesOr0(packed, to_entries));
    const auto details = hn::BitCast(d, hn::TableLookupBytesOr0(packed, to_details));
    const auto hubs = hn::BitCast(signed_words, hn::And(entries, hn::Set(d, UINT32_MAX)));
    const auto wanted = hn::And(hn::RebindMask(d, hn::Lt(hubs, limit)), hn::FirstN(d, left));
    const auto keep =
        hn::And(wanted, hn::TestBit(hn::Shr(visible, hn::And(details, hn::Set(d, 63))), one));
    hn::StoreU(hn::Compress(entries, keep), d, reinterpret_cast<uint64_t*>(out + count));
    count += hn::CountTrue(d, keep);
    if (!hn::AllTrue(d, wanted)) return count;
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
