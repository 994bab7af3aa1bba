#pragma once

#include <cstdint>
#include <string>

namespace pf::compiler {

/// Such as "5.3 MB", in powers of 1000.
std::string byte_size(uint64_t bytes);

}  // namespace pf::compiler
