#pragma once

#include <string>
#include <vector>

#include "pf/pf.hpp"

namespace pf::compiler {

struct Verdict {
  size_t queries = 0;
  std::vector<std::string> faults;
};

/// Checks each index of each agent against a plain search, on seeded pairs of points: the status,
/// the cost, and that the path can be walked at that cost.
Verdict verify_answers(const Map& map, uint32_t pairs);

}  // namespace pf::compiler
