#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>

namespace pf::test {

/// `count` times the environment's PF_TEST_SCALE: more for a longer hunt, or fewer under a
/// sanitizer.
inline uint32_t seeds(uint32_t count) {
  const char* scale = std::getenv("PF_TEST_SCALE");
  return scale != nullptr ? static_cast<uint32_t>(std::ceil(count * std::stod(scale))) : count;
}

}  // namespace pf::test
