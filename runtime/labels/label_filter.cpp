#include "runtime/labels/label_filter.hpp"

#ifdef PF_X86_VECTORS
#include <immintrin.h>
#endif

namespace pf::rt {

#ifdef PF_X86_VECTORS
namespace {

constexpr uint8_t kZeroByte = 0x80;

void place_field(std::array<uint8_t, 16>& shuffle, size_t target, const Column& field,
                 const Column& first) {
  for (size_t row = 0; row < 2; ++row) {
    for (size_t byte = 0; byte * 8 < static_cast<size_t>(std::popcount(field.mask)); ++byte) {
      shuffle[8 * row + target + byte] = static_cast<uint8_t>(
          row * field.stride + static_cast<size_t>(field.bytes - first.bytes) + byte);
    }
  }
}

// By the set of words to keep: the halves that move them to the front.
constexpr auto kCompactions = [] {
  std::array<std::array<uint32_t, 8>, 16> table{};
  for (uint32_t keep = 0; keep < table.size(); ++keep) {
    for (uint32_t half = 0, kept = 0; half < 8; ++half) {
      if ((keep >> (half / 2) & 1) != 0) table[keep][kept++] = half;
    }
  }
  return table;
}();

PF_AVX2 __m256i load(const void* bytes) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(bytes));
}
PF_AVX2 __m256i load_halves(const void* low, const void* high) {
  return _mm256_loadu2_m128i(static_cast<const __m128i*>(high), static_cast<const __m128i*>(low));
}
PF_AVX2 uint32_t top_bits(__m256i words) {
  return static_cast<uint32_t>(_mm256_movemask_pd(_mm256_castsi256_pd(words)));
}

// Bit i is whether view i has `bit`. It reads on into the next region's views, or their padding.
PF_AVX2 uint64_t views_with(const uint64_t* views, size_t count, uint32_t bit) {
  const __m128i to_top = _mm_cvtsi32_si128(static_cast<int>(63 - bit));
  uint64_t found = 0;
  for (size_t first = 0; first < count; first += kViewPadding) {
    for (size_t view = first; view < first + kViewPadding; view += 4) {
      found |= uint64_t{top_bits(_mm256_sll_epi64(load(views + view), to_top))} << view;
    }
  }
  return found;
}

}  // namespace

MaskFilter::MaskFilter(const LabelSide& label)
    : label_(&label),
      wide_(has_avx2() && label.hub.stride > 0 && label.hub.stride <= 8 &&
            (label.hub.mask | label.node.mask) <= UINT32_MAX) {
  if (!wide_) return;
  to_entries_.fill(kZeroByte);
  to_details_.fill(kZeroByte);
  place_field(to_entries_, 0, label.hub, label.hub);
  place_field(to_entries_, 4, label.node, label.hub);
  place_field(to_details_, 0, label.detail, label.hub);
}

PF_AVX2 size_t MaskFilter::filter_wide(uint32_t region, uint32_t hub_limit, uint32_t bit,
                                       LabelEntry* out) const {
  const LabelSide& label = *label_;
  const uint32_t first_view = label.first_view[region];
  const __m256i in_view = _mm256_set1_epi64x(static_cast<int64_t>(
      views_with(label.views.data() + first_view, label.first_view[region + 1] - first_view, bit)));
  const __m256i to_entries = load_halves(to_entries_.data(), to_entries_.data());
  const __m256i to_details = load_halves(to_details_.data(), to_details_.data());
  const __m256i limit = _mm256_set1_epi64x(hub_limit);
  const size_t stride = label.hub.stride;
  const uint8_t* rows = label.hub.bytes + label.first_entry[region] * stride;
  size_t count = 0;
  for (uint32_t left = label.first_entry[region + 1] - label.first_entry[region];;
       left -= 4, rows += 4 * stride) {
    const __m256i packed = load_halves(rows, rows + 2 * stride);
    const __m256i entries = _mm256_shuffle_epi8(packed, to_entries);
    const __m256i hubs = _mm256_blend_epi32(entries, _mm256_setzero_si256(), 0xAA);
    const uint32_t wanted = _bzhi_u32(top_bits(_mm256_sub_epi64(hubs, limit)), std::min(left, 4U));
    const uint32_t keep =
        wanted & top_bits(_mm256_slli_epi64(
                     _mm256_srlv_epi64(in_view, _mm256_shuffle_epi8(packed, to_details)), 63));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(out + count),
                        _mm256_permutevar8x32_epi32(entries, load(kCompactions[keep].data())));
    count += static_cast<size_t>(std::popcount(keep));
    if (wanted != 0xF) return count;
  }
}
#else
MaskFilter::MaskFilter(const LabelSide& label) : label_(&label) {}
#endif

size_t MaskFilter::operator()(uint32_t region, uint32_t hub_limit, uint32_t bit, bool* seen,
                              LabelEntry* out) const {
#ifdef PF_X86_VECTORS
  if (wide_ && label_->first_view[region + 1] - label_->first_view[region] <= 64)
    return filter_wide(region, hub_limit, bit, out);
#endif
  return filter_label(
      *label_, region, hub_limit, [bit](uint64_t view) { return (view >> bit & 1) != 0; }, seen,
      out);
}

}  // namespace pf::rt
