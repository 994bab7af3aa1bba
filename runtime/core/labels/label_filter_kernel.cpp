#include "runtime/base/kernels.hpp"
#include "runtime/core/labels/label_filter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/core/labels/label_filter_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pf::rt::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_TARGET == HWY_WASM
// Without byte shuffles the plain filter is faster. Highway 1.0 only imitates them in WebAssembly.
constexpr MaskFilter::Kernel kFilter = nullptr;
constexpr MaskFilter::TestedKernel kTestedFilter{};
#else
namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<uint64_t, kFilterWords>;
using Bytes = hn::Repartition<uint8_t, Words>;
constexpr uint32_t kLanes = hn::MaxLanes(Words());

uint32_t bits_of(hn::Mask<Words> mask) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(Words(), mask, bytes.data());
  return bytes[0];
}

// Moves the words that `keep` selects to the front. Highway's Compress takes a table for words,
// which GCC copies to the stack on every call. AVX-512 needs no table for halves of words.
hn::Vec<Words> compact(hn::Vec<Words> words, hn::Mask<Words> keep) {
  const hn::Repartition<uint32_t, Words> d;
#if HWY_MAX_BYTES == 64
  const auto both_halves = hn::MaskFromVec(hn::BitCast(d, hn::VecFromMask(Words(), keep)));
  return hn::BitCast(Words(), hn::Compress(hn::BitCast(d, words), both_halves));
#else
  static constexpr auto kOrders = [] {
    std::array<std::array<uint32_t, 2 * kLanes>, 1U << kLanes> table{};
    for (uint32_t set = 0; set < table.size(); ++set) {
      for (uint32_t half = 0, kept = 0; half < 2 * kLanes; ++half) {
        if ((set >> (half / 2) & 1) != 0) table[set][kept++] = half;
      }
    }
    return table;
  }();
  const auto order = hn::IndicesFromVec(d, hn::LoadU(d, kOrders[bits_of(keep)].data()));
  return hn::BitCast(Words(), hn::TableLookupLanes(hn::BitCast(d, words), order));
#endif
}

// Two rows in each 128 bits, which is as far as a byte shuffle reaches. Rows from `last` on may
// lie outside the table, and are not loaded.
template <class Part>
hn::Vec<Part> load_rows(Part d, const uint8_t* rows, size_t stride, const uint8_t* last) {
  if constexpr (hn::MaxLanes(Part()) == 16) {
    return hn::LoadU(d, std::min(rows, last));
  } else {
    const hn::Half<Part> half;
    return hn::Combine(d, load_rows(half, rows + hn::MaxLanes(half) / 8 * stride, stride, last),
                       load_rows(half, rows, stride, last));
  }
}

// A row in the low bytes of each word.
hn::Vec<Words> unpack_rows(const uint8_t* rows, size_t stride, const uint8_t* last,
                           hn::Vec<Bytes> spread) {
  if (stride != sizeof(uint32_t))
    return hn::BitCast(Words(),
                       hn::TableLookupBytes(load_rows(Bytes(), rows, stride, last), spread));
  // Most grids' rows have this size, which needs no shuffle.
  const hn::Rebind<uint32_t, Words> narrow;
  return hn::PromoteTo(Words(), hn::BitCast(narrow, hn::LoadU(hn::Half<Bytes>(), rows)));
}

// Bit i is whether mask i has `bit`. It reads on into the next region's masks, or their padding.
uint64_t masks_with(const uint64_t* masks, size_t count, uint32_t bit) {
  const auto wanted = hn::Set(Words(), uint64_t{1} << bit);
  uint64_t found = 0;
  // A fixed count keeps the loop predictable, and repeating the last load spares a cache line.
  const size_t last = (count - 1) / kLanes * kLanes;
  for (size_t first = 0; first < count; first += kMaskPadding) {
    for (size_t at = first; at < first + kMaskPadding; at += kLanes)
      found |=
          uint64_t{bits_of(hn::TestBit(hn::LoadU(Words(), masks + std::min(at, last)), wanted))}
          << at;
  }
  return found;
}

// `bits_for(masks)` gives, for each lane's mask, the word that holds its bit.
template <class BitsFor>
HWY_INLINE size_t keep_rows(const LabelSide& label, const MaskFilter::Shuffle& shuffle,
                            uint32_t region, uint32_t hub_limit, BitsFor bits_for,
                            LabelEntry* out) {
  const Words d;
  const hn::RebindToSigned<Words> signed_words;
  const auto spread = hn::LoadDup128(Bytes(), shuffle.data());
  const auto field = [d](hn::Vec<Words> rows, uint32_t shift, uint64_t mask) HWY_ATTR {
    return hn::And(hn::Shr(rows, hn::Set(d, shift)), hn::Set(d, mask));
  };
  // Copies, which no store of an entry can alias.
  const BitColumn hub = label.hub;
  const BitColumn node = label.node;
  const BitColumn detail = label.detail;
  const uint32_t first = label.first_entry[region];
  const uint32_t end = label.first_entry[region + 1];
  auto left = hn::Sub(hn::Set(signed_words, end - first), hn::Iota(signed_words, 0));
  size_t count = 0;
  for (const uint8_t* packed = hub.address(first);; packed += kLanes * hub.stride) {
    const auto rows = unpack_rows(packed, hub.stride, hub.address(end), spread);
    const auto hubs = hn::And(rows, hn::Set(d, hub.mask));
    const auto wanted = hn::RebindMask(
        d, hn::And(hn::Lt(hn::BitCast(signed_words, hubs), hn::Set(signed_words, hub_limit)),
                   hn::Gt(left, hn::Zero(signed_words))));
    const auto masks = field(rows, detail.shift, detail.mask);
    const auto seen = hn::Shr(bits_for(masks), hn::And(masks, hn::Set(d, 63)));
    const auto keep = hn::And(wanted, hn::TestBit(seen, hn::Set(d, 1)));
    const auto entries = hn::Or(hubs, hn::ShiftLeft<32>(field(rows, node.shift, node.mask)));
    hn::StoreU(compact(entries, keep), d, reinterpret_cast<uint64_t*>(out + count));
    count += hn::CountTrue(d, keep);
    if (!hn::AllTrue(d, wanted)) return count;
    left = hn::Sub(left, hn::Set(signed_words, kLanes));
  }
}

#if HWY_MAX_BYTES == 64
// The same for rows of four bytes, which most grids have, twice as many at a time. Only AVX-512
// can load part of a vector, and compact one without a table.
HWY_INLINE size_t keep_narrow_rows(const LabelSide& label, uint32_t region, uint32_t hub_limit,
                                   uint64_t visible, LabelEntry* out) {
  const hn::Repartition<uint32_t, Words> d;
  const auto all = [d](uint64_t value)
                       HWY_ATTR { return hn::Set(d, static_cast<uint32_t>(value)); };
  const auto hub_mask = all(label.hub.mask);
  const auto detail_mask = all(label.detail.mask);
  const auto detail_shift = all(label.detail.shift);
  const auto halves = hn::BitCast(d, hn::Set(Words(), visible));
  // A row becomes an entry by filling two lanes, which keep its hub and its node.
  const auto pairs = hn::ShiftRight<1>(hn::Iota(d, 0));
  const auto shifts = hn::OddEven(all(label.node.shift), all(0));
  const auto fields = hn::OddEven(all(label.node.mask), hub_mask);

  const uint32_t first = label.first_entry[region];
  const auto* packed = reinterpret_cast<const uint32_t*>(label.hub.address(first));
  size_t count = 0;
  for (size_t left = label.first_entry[region + 1] - first;;
       left -= 2 * kLanes, packed += 2 * kLanes) {
    const auto inside = hn::FirstN(d, std::min<size_t>(left, 2 * kLanes));
    const auto rows = hn::MaskedLoad(inside, d, packed);
    const auto wanted = hn::And(inside, hn::Lt(hn::And(rows, hub_mask), all(hub_limit)));
    const auto masks = hn::And(hn::Shr(rows, detail_shift), detail_mask);
    const auto half = hn::TableLookupLanes(halves, hn::IndicesFromVec(d, hn::ShiftRight<5>(masks)));
    const auto keep = hn::And(wanted, hn::TestBit(half, hn::Shl(all(1), hn::And(masks, all(31)))));
    const auto kept = hn::Compress(rows, keep);
    for (const uint32_t skipped : {0U, kLanes}) {
      const auto twice =
          hn::TableLookupLanes(kept, hn::IndicesFromVec(d, hn::Add(pairs, all(skipped))));
      hn::StoreU(hn::And(hn::Shr(twice, shifts), fields), d, &out[count + skipped].hub);
    }
    count += hn::CountTrue(d, keep);
    if (!hn::AllTrue(d, wanted)) return count;
  }
}
#endif

size_t filter_rows(const LabelSide& label, const MaskFilter::Shuffle& shuffle, uint32_t region,
                   uint32_t hub_limit, uint32_t bit, LabelEntry* out) {
  const uint32_t first = label.first_mask[region];
  const uint64_t visible =
      masks_with(label.masks.data() + first, label.first_mask[region + 1] - first, bit);
#if HWY_MAX_BYTES == 64
  if (label.hub.stride == sizeof(uint32_t))
    return keep_narrow_rows(label, region, hub_limit, visible, out);
#endif
  const auto bits_for = [visible](hn::Vec<Words>) HWY_ATTR { return hn::Set(Words(), visible); };
  return keep_rows(label, shuffle, region, hub_limit, bits_for, out);
}

size_t filter_tested_rows(const LabelSide& label, const MaskFilter::Shuffle& shuffle,
                          uint32_t region, uint32_t hub_limit, const MaskFilter::SeenBits& seen,
                          LabelEntry* out) {
  const auto words = hn::LoadU(Words(), seen.data());
  const auto bits_for = [&words](hn::Vec<Words> masks) HWY_ATTR {
    const auto places = hn::And(hn::ShiftRight<6>(masks), hn::Set(Words(), kLanes - 1));
    return hn::TableLookupLanes(words, hn::IndicesFromVec(Words(), places));
  };
  return keep_rows(label, shuffle, region, hub_limit, bits_for, out);
}

constexpr MaskFilter::Kernel kFilter = filter_rows;
constexpr MaskFilter::TestedKernel kTestedFilter{filter_tested_rows, 64 * kLanes};
#endif

}  // namespace
}  // namespace pf::rt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pf::rt {

MaskFilter::MaskFilter(const LabelSide& label, InstructionSet limit) : label_(&label) {
  if (label.hub.stride == 0 || label.hub.stride > 8 ||
      (label.hub.mask | label.node.mask) > UINT32_MAX) {
    return;
  }
  kernel_ = *pick_form(PF_KERNEL_FORMS(kFilter), limit);
  tested_kernel_ = *pick_form(PF_KERNEL_FORMS(kTestedFilter), limit);
  for (size_t byte = 0; byte < spread_.size(); ++byte)
    spread_[byte] = static_cast<uint8_t>(byte / 8 * label.hub.stride + byte % 8);
}

}  // namespace pf::rt
#endif
