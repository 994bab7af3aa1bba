// Chooses among instruction sets at run time. Vector kernels are written once with Highway, in the
// files named *_kernel.cpp; see kernels.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#ifdef _M_X64
#include <xmmintrin.h>
#endif

#ifdef __GNUC__
#define PF_INLINE [[gnu::always_inline]] inline
#else
#define PF_INLINE inline
#endif

#if defined(__GNUC__) && !defined(__clang__)
/// Goes before a short loop, which GCC would otherwise unroll and then fail to vectorise.
#define PF_VECTOR_LOOP _Pragma("GCC unroll 1")
#else
#define PF_VECTOR_LOOP
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#define PF_X86_TARGET_ATTRIBUTES
#endif

namespace pf::rt {

/// From the widest down. Processors other than x86 have only the baseline, which is NEON on Arm.
enum InstructionSet : uint8_t { kAvx512, kAvx2, kSse4, kBaseline, kInstructionSetCount };

#ifdef PF_X86_TARGET_ATTRIBUTES
inline InstructionSet widest_instruction_set() {
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
    return __builtin_cpu_supports("sse4.2") ? kSse4 : kBaseline;
  const bool avx512 = __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512vl");
  return avx512 ? kAvx512 : kAvx2;
}
#else
InstructionSet widest_instruction_set();
#endif

/// A kernel's compiled forms, by instruction set. All but the baseline may be null.
template <class Function>
using KernelForms = std::array<Function, kInstructionSetCount>;

/// The widest form that needs no more than `limit`, which this processor must have.
template <class Function>
Function pick_form(const KernelForms<Function>& forms, InstructionSet limit) {
  size_t set = limit;
  while (forms[set] == nullptr) ++set;
  return forms[set];
}

inline constexpr size_t kCacheLine = 64;

/// Starts loading the cache line that holds `address`, which need not be readable.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
  // GCC takes a function that only prefetches for one with no effect, and deletes the calls to it.
  asm volatile("");
#elif defined(_M_X64)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

inline void prefetch_range(const void* first, size_t bytes) {
  for (size_t offset = 0; offset < bytes; offset += kCacheLine)
    prefetch(static_cast<const uint8_t*>(first) + offset);
}

/// Reads a whole table into the cache. A processor may drop prefetches that come so many in a row.
template <class T>
void load_into_cache(std::span<T> table) {
  const auto* bytes = reinterpret_cast<const volatile uint8_t*>(table.data());
  for (size_t offset = 0; offset < table.size_bytes(); offset += kCacheLine)
    static_cast<void>(+bytes[offset]);
}

template <class Work, class... Arguments>
[[gnu::noinline]] auto out_of_line(Work work, Arguments... arguments) {
  return work(arguments...);
}

#ifdef PF_X86_TARGET_ATTRIBUTES
template <class Work, class... Arguments>
[[gnu::flatten, gnu::noinline, gnu::target("avx2,bmi,bmi2,lzcnt,popcnt")]] auto with_avx2(
    Work work, Arguments... arguments) {
  return work(arguments...);
}
template <class Work>
[[gnu::flatten, gnu::target("avx512f,avx512dq,avx512bw,avx512vl,bmi,bmi2,lzcnt,popcnt")]] auto
with_avx512(Work work) {
  return work();
}
#endif

/// Runs scalar code with the bit-scanning instructions that came with AVX2. Arguments reach it in
/// registers, which for a short call is much faster than capturing them.
template <class Work, class... Arguments>
auto with_bit_instructions(Work work, Arguments... arguments) {
#ifdef PF_X86_TARGET_ATTRIBUTES
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) [[likely]]
    return with_avx2(work, arguments...);
#endif
  return out_of_line(work, arguments...);
}

/// Runs plain loops as the compiler vectorises them for this processor.
template <class Work>
auto with_widest_vectors(Work work) {
#ifdef PF_X86_TARGET_ATTRIBUTES
  if (widest_instruction_set() == kAvx512) return with_avx512(work);
#endif
  return with_bit_instructions(work);
}

/// A choice that must not become a branch, because no predictor could learn it.
template <class T>
T choose(bool first, T if_first, T otherwise) {
  return otherwise ^ ((if_first ^ otherwise) & (T{0} - static_cast<T>(first)));
}

}  // namespace pf::rt
