/* Each file of the source bundle includes this first. It stands in for the flags of pf's own build,
 * so that a game's build needs none. */
#pragma once

#define PF_WITH_ZSTD
#define ZSTD_STATIC_LINKING_ONLY

/* Fused multiply-add would make geometry differ between instruction sets. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__FP_FAST_FMA)
#pragma GCC optimize("fp-contract=off")
#endif

#if defined(__MINGW64__) && !defined(__clang__) && !defined(PF_UNALIGNED_VECTOR_MOVES)
#error "GCC for Windows needs -Wa,-muse-unaligned-vector-move -DPF_UNALIGNED_VECTOR_MOVES"
#endif
