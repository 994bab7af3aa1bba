#include "runtime/base/vectors.hpp"

#ifndef PF_X86_TARGET_ATTRIBUTES
#ifdef _M_X64
#include <windows.h>
#endif

namespace pf::rt {

InstructionSet widest_instruction_set() {
#ifdef _M_X64
  if (IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE)) return kAvx2;
  if (IsProcessorFeaturePresent(PF_SSE4_2_INSTRUCTIONS_AVAILABLE)) return kSse4;
#endif
  return kBaseline;
}

}  // namespace pf::rt
#endif
