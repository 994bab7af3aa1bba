#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "compiler/base/byte_size.hpp"
#include "compiler/emit/section_writer.hpp"
#include "runtime/api/map.hpp"
#include "runtime/artifact/format.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/shared/artifact.hpp"
#include "tools/pfc/shared/console.hpp"

namespace pf::cli {
namespace {

using compiler::byte_size;
using Json = nlohmann::ordered_json;

Json describe_map(const Map& map) {
  const pf_map_info info = map.info();
  Json json{{"kind", std::array{"grid", "graph", "mesh"}[info.kind]}};
  const rt::Agent& agent = map.get()->agents[0];
  if (info.kind == PF_GRID) {
    json.update({{"width", info.width},
                 {"height", info.height},
                 {"origin", {info.origin.x, info.origin.y}},
                 {"moves", std::array{"8", "4", "any"}[info.moves]},
                 {"terrain", agent.grid.view.terrain != nullptr}});
  } else if (info.kind == PF_GRAPH) {
    json.update({{"nodes", info.node_count},
                 {"directed", agent.graph.directed},
                 {"coordinates", info.has_coordinates != 0}});
  } else {
    json["heights"] = info.has_heights != 0;
  }
  json["links"] = info.link_count;
  return json;
}

Json describe_agent(const Map& map, uint32_t index, const schema::Agent& agent) {
  Json json{{"name", agent.name()->str()}, {"size", agent.size()}, {"methods", Json::array()}};
  for (const Method method : methods_of(map, index))
    json["methods"].push_back(pf_method_name(method));
  for (const schema::Section* section : *agent.sections()) {
    Json counts = Json::object();
    for (const schema::Fact* fact : *section->facts()) counts[fact->name()->str()] = fact->value();
    json["sections"].push_back({{"name", compiler::section_name(section->kind())},
                                {"stored_bytes", section->place()->stored_size()},
                                {"inflated_bytes", section->place()->size()},
                                {"counts", counts}});
  }
  return json;
}

Json describe(const std::string& file) {
  const Map map = open_artifact(file);
  const rt::Container& container = *map.get()->container;
  Json json{{"format_version", rt::kFormatVersion},
            {"stored_bytes", map.get()->file.bytes().size()},
            {"inflated_bytes", container.stored_size()},
            {"map", describe_map(map)},
            {"options", Json::array()},
            {"source_hash", fmt::format("{:016x}", map.info().source_hash)}};
  for (const flatbuffers::String* word : *container.directory().options())
    json["options"].push_back(word->str());
  for (uint32_t agent = 0; agent < map.info().agent_count; ++agent) {
    json["agents"].push_back(
        describe_agent(map, agent, *container.directory().agents()->Get(agent)));
  }
  return json;
}

std::string map_line(const Json& map) {
  std::string line = map["kind"];
  if (line == "grid") {
    line = fmt::format(
        "{}x{} grid, {}", map["width"].dump(), map["height"].dump(),
        map["moves"] == "any" ? "any angle" : map["moves"].get<std::string>() + " moves");
    if (map["origin"] != Json{0, 0}) line += ", top left cell at " + map["origin"].dump();
    if (map["terrain"]) line += ", terrain costs";
  } else if (line == "graph") {
    line = fmt::format("{} graph{}", map["directed"] ? "directed" : "symmetric",
                       map["coordinates"] ? " with coordinates" : "");
  } else if (map["heights"]) {
    line += " with heights";
  }
  return map["links"] == 0 ? line : fmt::format("{}, {} links", line, map["links"].dump());
}

void print_agent(const Json& agent, bool named) {
  fmt::print("\n");
  if (named)
    fmt::print("agent        {}, size {}\n", printable(agent["name"].get<std::string>()),
               agent["size"].get<double>());
  fmt::print("methods      {}\n",
             fmt::join(agent["methods"].get<std::vector<std::string>>(), ", "));
  fmt::print("{:11}{:>10}{:>10}\n", "", "stored", "inflated");
  for (const Json& section : agent["sections"]) {
    std::vector<std::string> counts;
    for (const auto& [name, count] : section["counts"].items()) {
      counts.push_back(
          fmt::format("{} {}", fmt::group_digits(count.get<uint64_t>()), printable(name)));
    }
    fmt::print("{:11}{:>10}{:>10}   {}\n", section["name"].get<std::string>(),
               byte_size(section["stored_bytes"]), byte_size(section["inflated_bytes"]),
               fmt::join(counts, ", "));
  }
}

int run_inspect(const Arguments& arguments) {
  const Json json = describe(arguments.file("ARTIFACT"));
  if (arguments.has("json")) {
    fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
    return 0;
  }
  fmt::print("map          {}\n", map_line(json["map"]));
  fmt::print("options      {}\n",
             printable(fmt::format(
                 "{}", fmt::join(json["options"].get<std::vector<std::string>>(), " "))));
  fmt::print("source hash  {}\n", json["source_hash"].get<std::string>());
  fmt::print("file         {}, {} inflated, format {}\n", byte_size(json["stored_bytes"]),
             byte_size(json["inflated_bytes"]), json["format_version"].dump());
  for (const Json& agent : json["agents"])
    print_agent(agent, agent["name"] != "default" || json["agents"].size() > 1);
  return 0;
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Show what an artifact holds",
          "ARTIFACT [--json]",
          {{"json", nullptr, "print one JSON object"}},
          run_inspect};
}

}  // namespace pf::cli
