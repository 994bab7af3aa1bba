// Vector code is written once with the compiler's vector types, inlined into one function for
// each instruction set, and chosen at run time. Other compilers get its plain twin.
#pragma once

#include <cstddef>

#ifdef __GNUC__
#define PF_VECTORS
#define PF_INLINE [[gnu::always_inline]] inline
#else
#define PF_INLINE inline
#endif

// GCC for Windows can misalign wide vectors on the stack (GCC bug 54412).
#if defined(PF_VECTORS) && defined(__x86_64__) && !defined(_WIN32)
#define PF_X86_VECTORS
#define PF_AVX2 [[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt")]]
#define PF_AVX512 [[gnu::target("avx512f,avx512dq,avx512bw,avx512vl,bmi,bmi2,lzcnt,popcnt")]]
#endif

namespace pf::rt {

#ifdef PF_VECTORS
template <class T, size_t kLanes>
struct VectorOf {
  typedef T Type __attribute__((vector_size(sizeof(T) * kLanes)));
};

inline void prefetch(const void* address) { __builtin_prefetch(address); }
#else
inline void prefetch(const void*) {}
#endif

#ifdef PF_X86_VECTORS
inline bool has_avx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"); }
inline bool has_avx512() {
  return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
         __builtin_cpu_supports("avx512vl");
}

template <class Work>
[[gnu::flatten]] PF_AVX2 auto with_avx2(Work work) {
  return work();
}
template <class Work>
[[gnu::flatten]] PF_AVX512 auto with_avx512(Work work) {
  return work();
}
#endif

/// Runs plain loops as the compiler vectorises them for this processor.
template <class Work>
auto with_widest_vectors(Work work) {
#ifdef PF_X86_VECTORS
  if (has_avx512()) return with_avx512(work);
  if (has_avx2()) return with_avx2(work);
#endif
  return work();
}

/// Runs scalar code with the bit-scanning instructions that came with AVX2.
template <class Work>
auto with_bit_instructions(Work work) {
#ifdef PF_X86_VECTORS
  if (has_avx2()) return with_avx2(work);
#endif
  return work();
}

/// A choice that must not become a branch, because no predictor could learn it.
template <class T>
T choose(bool first, T if_first, T otherwise) {
  return otherwise ^ ((if_first ^ otherwise) & (T{0} - static_cast<T>(first)));
}

}  // namespace pf::rt
