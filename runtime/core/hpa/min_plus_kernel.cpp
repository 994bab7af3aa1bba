#include "runtime/base/kernels.hpp"
#include "runtime/core/hpa/min_plus.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/core/hpa/min_plus_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pf::rt::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<PlanCost, kRowSlack>;
using Bits = hn::Rebind<int32_t, Floats>;
using Codes = hn::Rebind<CostCode, Floats>;
using Costs = hn::Vec<Floats>;
constexpr size_t kLanes = hn::MaxLanes(Floats());

HWY_INLINE Costs load_codes(const CostCode* codes) {
  return hn::BitCast(Floats(),
                     hn::ShiftLeft<kCodeShift>(hn::PromoteTo(Bits(), hn::LoadU(Codes(), codes))));
}

// Positive floats sort as their bits do, and processors have more units for integers.
HWY_INLINE Costs lesser(Costs a, Costs b) {
  return hn::BitCast(Floats(), hn::Min(hn::BitCast(Bits(), a), hn::BitCast(Bits(), b)));
}

template <size_t kVectors>
HWY_INLINE void product_of_strip(const PlanCost* from, size_t rows, const CostCode* matrix,
                                 size_t pitch, PlanCost* to) {
  std::array<Costs, kVectors> least;
  for (size_t part = 0; part < kVectors; ++part)
    least[part] = hn::LoadU(Floats(), to + part * kLanes);
  for (size_t row = 0; row < rows; ++row, matrix += pitch) {
    const Costs base = hn::Set(Floats(), from[row]);
    for (size_t part = 0; part < kVectors; ++part)
      least[part] = lesser(least[part], hn::Add(base, load_codes(matrix + part * kLanes)));
  }
  for (size_t part = 0; part < kVectors; ++part)
    hn::StoreU(least[part], Floats(), to + part * kLanes);
}

void product(const PlanCost* from, size_t rows, const CostCode* matrix, size_t pitch,
             size_t columns, PlanCost* to) {
  size_t column = 0;
  for (; column + 2 * kLanes < columns; column += 3 * kLanes)
    product_of_strip<3>(from, rows, matrix + column, pitch, to + column);
  for (; column < columns; column += kLanes)
    product_of_strip<1>(from, rows, matrix + column, pitch, to + column);
}

void relax(PlanCost from, const CostCode* row, size_t columns, uint32_t tag, PlanCost* to,
           uint32_t* tags) {
  const hn::Rebind<uint32_t, Floats> words;
  for (size_t column = 0; column < columns; column += kLanes) {
    const Costs offered = hn::Add(hn::Set(Floats(), from), load_codes(row + column));
    const Costs known = hn::LoadU(Floats(), to + column);
    const auto better = hn::RebindMask(words, hn::Lt(offered, known));
    hn::StoreU(lesser(offered, known), Floats(), to + column);
    hn::StoreU(hn::IfThenElse(better, hn::Set(words, tag), hn::LoadU(words, tags + column)), words,
               tags + column);
  }
}

// Floyd and Warshall's algorithm.
void close(PlanCost* matrix, size_t size) {
  const size_t pitch = padded(size);
  for (size_t through = 0; through < size; ++through) {
    const PlanCost* onward = matrix + through * pitch;
    for (PlanCost* row = matrix; row != matrix + size * pitch; row += pitch) {
      if (row[through] >= kNoWay) continue;
      const Costs base = hn::Set(Floats(), row[through]);
      for (size_t column = 0; column < size; column += kLanes) {
        const Costs offered = hn::Add(base, hn::LoadU(Floats(), onward + column));
        hn::StoreU(lesser(offered, hn::LoadU(Floats(), row + column)), Floats(), row + column);
      }
    }
  }
}

void encode(const PlanCost* costs, size_t count, CostCode* codes) {
  const auto half = hn::Set(Bits(), 1 << (kCodeShift - 1));
  for (size_t at = 0; at < count; at += kLanes) {
    const auto bits = hn::BitCast(Bits(), hn::LoadU(Floats(), costs + at));
    // Demoting saturates, at the code for no way.
    hn::StoreU(hn::DemoteTo(Codes(), hn::ShiftRight<kCodeShift>(hn::Add(bits, half))), Codes(),
               codes + at);
  }
}

constexpr MinPlus kMinPlus{product, relax, close, encode};

}  // namespace
}  // namespace pf::rt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pf::rt {

const MinPlus& min_plus(InstructionSet limit) {
  return *pick_form(PF_KERNEL_FORMS(kMinPlus), limit);
}

}  // namespace pf::rt
#endif
