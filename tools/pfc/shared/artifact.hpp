#pragma once

#include "compiler/base/point_at.hpp"
#include "pf/compiler/scenario.hpp"
#include "pf/pf.hpp"
#include "tools/pfc/shared/arguments.hpp"

namespace pf::cli {

/// Opens with every check, or throws with the cause.
Map open_artifact(const std::string& file);

/// Whether `file` is an artifact of any version, whole or not. It reads only the first bytes.
bool starts_as_artifact(const std::filesystem::path& file);

/// Throws unless the status is PF_OK.
void require_ok(Status status);

/// `--agent`, `--weight` and `--jump-limit`.
Options search_flags();
/// Reads those options, and leaves the method as auto.
pf_query_options read_search_flags(const Arguments& arguments, const Map& map);

/// Every method that the agent has, apart from auto.
std::vector<Method> methods_of(const Map& map, uint32_t agent);
/// The method of this name. If the agent lacks it, this throws and names the methods that it has.
Method choose_method(const std::string& name, const Map& map, uint32_t agent);

/// Throws if the file is for another kind or size of map.
compiler::Scenario read_scenario_for(const std::string& file, const Map& map);

using compiler::point_at;

/// Returns `call(Point{})` for the map's type of point.
template <class Call>
auto with_point_type(const Map& map, Call call) {
  const pf_map_kind kind = map.info().kind;
  return kind == PF_GRID ? call(Cell{}) : kind == PF_GRAPH ? call(Node{}) : call(Position{});
}

}  // namespace pf::cli
