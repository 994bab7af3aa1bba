// Sets Highway up for a *_kernel.cpp file, which includes this before any of Highway's headers.
// Highway then compiles the file once for each instruction set in vectors.hpp. Only its headers are
// used: its dispatcher would add a shared library and a mutable global to every game.
#pragma once

#include <hwy/detect_compiler_arch.h>

#include "runtime/base/vectors.hpp"

#if HWY_ARCH_X86_64
// Better targets have lower bits.
#define HWY_DISABLED_TARGETS ((HWY_AVX3 - 1) | HWY_SSSE3)
#define HWY_DISABLE_PCLMUL_AES
#else
// Kernels keep vectors in arrays, which the scalable ones do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_COMPILE_ONLY_STATIC
#endif
// Highway's asserts call into its library.
#define HWY_IS_DEBUG_BUILD 0

/// The `KernelForms` of a function or an object in Highway's per-target namespace.
#define PF_KERNEL_FORMS(name)                                            \
  KernelForms<decltype(&HWY_STATIC_DISPATCH(name))> {                    \
    HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_SSE4(name), \
        &HWY_STATIC_DISPATCH(name)                                       \
  }
