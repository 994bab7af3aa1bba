#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <regex>
#include <string>

namespace pf::test {
namespace {

// A file may include its own folder and those of a lower layer. So no kind of map includes another.
bool may_include(const std::string& file, const std::string& header) {
  static const std::map<std::string, int> layers{
      {"runtime/include", 0}, {"schema", 0},       {"runtime/base", 1}, {"runtime/format", 2},
      {"runtime/core", 3},    {"runtime/grid", 4}, {"runtime/mesh", 4}, {"runtime/graph", 4},
      {"runtime/query", 5},   {"runtime/api", 6},  {"compiler", 7},     {"tools", 8}};
  const auto folder_of = [](const std::string& path) {
    return path.substr(0, path.find('/', path.starts_with("runtime/") ? 8 : 0));
  };
  const std::string from = folder_of(file);
  const std::string to = header.starts_with("pf/compiler/") ? "compiler"
                         : header.starts_with("pf/")        ? "runtime/include"
                                                            : folder_of(header);
  if (!layers.contains(from) || !layers.contains(to)) return false;
  // Queries are written once, over the concept of a map kind.
  if (from == "runtime/query" && layers.at(to) == 4) return false;
  // Outside the runtime a map is seen through its read-only view.
  if (to == "runtime/api" && from != to) return header == "runtime/api/artifact_view.hpp";
  return from == to || layers.at(to) < layers.at(from);
}

}  // namespace

TEST_CASE("the rule for includes refuses those that point the wrong way") {
  CHECK(may_include("runtime/grid/a.cpp", "runtime/core/ch/b.hpp"));
  CHECK_FALSE(may_include("runtime/core/ch/a.cpp", "runtime/grid/b.hpp"));
  CHECK_FALSE(may_include("runtime/grid/a.cpp", "runtime/mesh/b.hpp"));
  CHECK_FALSE(may_include("runtime/mesh/a.cpp", "compiler/b.hpp"));
  CHECK_FALSE(may_include("tools/pfc/a.cpp", "runtime/api/handles.hpp"));
}

TEST_CASE("every include points to a lower layer") {
  namespace fs = std::filesystem;
  const fs::path root = fs::path(PF_TEST_MAPS).parent_path().parent_path();
  const std::regex include(R"re(#include "([^"]+/[^"]+)".*)re");
  size_t checked = 0;
  for (const char* folder : {"runtime", "compiler", "tools"}) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / folder)) {
      if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
      const std::string file = entry.path().lexically_relative(root).generic_string();
      std::ifstream text(entry.path());
      std::smatch match;
      for (std::string line; std::getline(text, line);) {
        if (!line.starts_with("#include") || !std::regex_match(line, match, include)) continue;
        ++checked;
        CHECK_MESSAGE(may_include(file, match[1]), file, " includes ", match[1].str());
      }
    }
  }
  CHECK(checked > 0);
}

}  // namespace pf::test
