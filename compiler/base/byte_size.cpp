#include "compiler/base/byte_size.hpp"

#include <fmt/format.h>

namespace pf::compiler {

std::string byte_size(uint64_t bytes) {
  if (bytes < 1000) return fmt::format("{} B", bytes);
  auto size = static_cast<double>(bytes) / 1000;
  const char* prefix = "kMGTPE";
  for (; size >= 999.95; ++prefix) size /= 1000;
  return fmt::format("{:.1f} {}B", size, *prefix);
}

}  // namespace pf::compiler
