#pragma once

#include <cstdint>

namespace pf::rt {

/// Whether a path exists, as far as is known without a search.
enum class Reach : uint8_t {
  kNo,
  kYes,
  kMaybe,  ///< Only a search can tell, as where it rests on a one-way link.
};

/// Between two places on a map whose islands take every arc both ways.
inline Reach reach_between(bool on_one_island, bool directed) {
  if (!on_one_island) return Reach::kNo;
  return directed ? Reach::kMaybe : Reach::kYes;
}

}  // namespace pf::rt
