#include "runtime/mesh/areas/areas.hpp"

#include <cstring>
#include <string_view>

namespace pf::rt {

const char* AreaNames::object(uint32_t area) const {
  const size_t start = first[area] + std::strlen(material(area)) + 1;
  return start < first[area + 1] ? &text[start] : "";
}

bool AreaNames::picks(const char* selector, uint32_t area) const {
  const auto names = [&](std::string_view kind, const char* name) {
    return std::string_view(selector).starts_with(kind) &&
           std::strcmp(selector + kind.size(), name) == 0;
  };
  for (size_t at = first[area]; at < first[area + 1]; at += std::strlen(&text[at]) + 1) {
    if (names(at == first[area] ? "material:" : "object:", &text[at])) return true;
  }
  return false;
}

}  // namespace pf::rt
