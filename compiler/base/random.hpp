#pragma once

#include <cstdint>
#include <random>

namespace pf::compiler {

/// Seeded random numbers that are the same with every standard library, which the standard
/// distributions are not.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  uint32_t below(uint64_t bound) { return static_cast<uint32_t>(engine_() % bound); }
  int32_t between(int32_t least, int32_t most) {
    return least + static_cast<int32_t>(below(static_cast<uint64_t>(most - least) + 1));
  }
  /// From 0 up to, but not including, 1.
  double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace pf::compiler
