#pragma once

#include "compiler/emit/section_writer.hpp"

namespace pf::compiler {

struct AgentSections {
  std::string name;
  double size = 0;
  std::vector<Section> sections;
};

struct Contents {
  schema::MapKind kind{};
  uint64_t source_hash = 0;
  std::vector<std::string> options;
  std::vector<AgentSections> agents;
};

/// The bytes of a `.pfa` file.
std::vector<uint8_t> write_container(const Contents& contents, bool compress);

}  // namespace pf::compiler
