#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compiler/base/byte_size.hpp"
#include "compiler/emit/section_writer.hpp"
#include "pf/compiler/build_options.hpp"
#include "runtime/api/artifact_view.hpp"
#include "tools/draw/json_writer.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/shared/artifact.hpp"
#include "tools/pfc/shared/console.hpp"

namespace pf::cli {
namespace {

using compiler::byte_size;
using compiler::JsonWriter;

/// What both forms of the report say about an artifact.
struct Contents {
  explicit Contents(const Map& artifact)
      : map(artifact),
        info(map.info()),
        directory(rt::view_of(map.get()).container->directory()),
        stored_bytes(rt::view_of(map.get()).file_bytes),
        inflated_bytes(rt::view_of(map.get()).container->stored_size()),
        format_version(rt::view_of(map.get()).container->version()),
        has_terrain(info.kind == PF_GRID &&
                    rt::view_of(map.get()).grids[0].grid.view.terrain != nullptr),
        is_directed(info.kind == PF_GRAPH && rt::view_of(map.get()).graphs[0].graph.directed) {}

  const rt::GridView& grid() const { return rt::view_of(map.get()).grids[0].grid.view; }
  std::string source_hash() const { return fmt::format("{:016x}", info.source_hash); }
  const schema::Agent& agent(uint32_t index) const { return *directory.agents()->Get(index); }

  const Map& map;
  pf_map_info info;
  const schema::Directory& directory;
  uint64_t stored_bytes;
  uint64_t inflated_bytes;
  uint32_t format_version;
  bool has_terrain;
  bool is_directed;
};

void write_map(const Contents& contents, JsonWriter& json) {
  const pf_map_info& info = contents.info;
  json.begin_object();
  json.key("kind").text(std::array{"grid", "graph", "mesh"}[info.kind]);
  if (info.kind == PF_GRID) {
    json.key("width").integer(info.width);
    json.key("height").integer(info.height);
    json.key("origin").pair(info.origin.x, info.origin.y);
    const compiler::MovesWords words = compiler::moves_words(info.moves);
    json.key("moves").text(words.moves);
    if (!words.stagger.empty()) json.key("stagger").text(words.stagger);
    if (!words.cut_corners.empty()) json.key("cut_corners").text(words.cut_corners);
    json.key("barriers").boolean(contents.grid().barriers != nullptr);
    json.key("one_way").boolean(contents.grid().has_one_way_steps);
    json.key("terrain").boolean(contents.has_terrain);
  } else if (info.kind == PF_GRAPH) {
    json.key("nodes").integer(info.node_count);
    json.key("directed").boolean(contents.is_directed);
    json.key("coordinates").boolean(info.has_coordinates != 0);
  } else {
    json.key("heights").boolean(info.has_heights != 0);
  }
  json.key("links").integer(info.link_count);
  json.end_object();
}

void write_section(const schema::Section& section, JsonWriter& json) {
  json.begin_object();
  json.key("name").text(compiler::section_name(section.kind()));
  json.key("stored_bytes").integer(section.place()->stored_size());
  json.key("inflated_bytes").integer(section.place()->size());
  json.key("counts").begin_object();
  for (const schema::Fact* fact : *section.facts())
    json.key(fact->name()->str()).integer(fact->value());
  json.end_object();
  json.end_object();
}

void write_agent(const Contents& contents, uint32_t index, JsonWriter& json) {
  const schema::Agent& agent = contents.agent(index);
  json.begin_object();
  json.key("name").text(agent.name()->str());
  json.key("size").number(agent.size());
  json.key("methods").begin_array();
  for (const Method method : methods_of(contents.map, index)) json.text(pf_method_name(method));
  json.end_array();
  json.key("sections").begin_array();
  for (const schema::Section* section : *agent.sections()) write_section(*section, json);
  json.end_array();
  json.end_object();
}

void print_as_json(const Contents& contents) {
  JsonWriter json;
  json.begin_object();
  json.key("format_version").integer(contents.format_version);
  json.key("stored_bytes").integer(contents.stored_bytes);
  json.key("inflated_bytes").integer(contents.inflated_bytes);
  write_map(contents, json.key("map"));
  json.key("options").begin_array();
  for (const flatbuffers::String* word : *contents.directory.options()) json.text(word->str());
  json.end_array();
  json.key("source_hash").text(contents.source_hash());
  json.key("agents").begin_array();
  for (uint32_t agent = 0; agent < contents.info.agent_count; ++agent)
    write_agent(contents, agent, json);
  json.end_array();
  json.end_object();
  fmt::print("{}\n", json.written());
}

std::string map_line(const Contents& contents) {
  const pf_map_info& info = contents.info;
  std::string line;
  if (info.kind == PF_GRID) {
    const compiler::MovesWords words = compiler::moves_words(info.moves);
    line = fmt::format("{}x{} grid, {} {}", info.width, info.height, words.moves,
                       info.moves == PF_MOVES_ANY ? "angle" : "moves");
    if (!words.stagger.empty()) line += fmt::format(", stagger {}", words.stagger);
    if (!words.cut_corners.empty()) line += fmt::format(", cut corners {}", words.cut_corners);
    if (contents.grid().barriers != nullptr)
      line += contents.grid().has_one_way_steps ? ", one-way steps" : ", thin walls";
    if (info.origin.x != 0 || info.origin.y != 0)
      line += fmt::format(", top left cell at [{},{}]", info.origin.x, info.origin.y);
    if (contents.has_terrain) line += ", terrain costs";
  } else if (info.kind == PF_GRAPH) {
    line = fmt::format("{} graph{}", contents.is_directed ? "directed" : "symmetric",
                       info.has_coordinates != 0 ? " with coordinates" : "");
  } else {
    line = info.has_heights != 0 ? "mesh with heights" : "mesh";
  }
  return info.link_count == 0 ? line : fmt::format("{}, {} links", line, info.link_count);
}

void print_agent(const Contents& contents, uint32_t index) {
  const schema::Agent& agent = contents.agent(index);
  fmt::print("\n");
  if (agent.name()->str() != "default" || contents.info.agent_count > 1)
    fmt::print("agent        {}, size {}\n", printable(agent.name()->str()), agent.size());
  std::vector<std::string> methods;
  for (const Method method : methods_of(contents.map, index))
    methods.emplace_back(pf_method_name(method));
  fmt::print("methods      {}\n", fmt::join(methods, ", "));
  fmt::print("{:11}{:>10}{:>10}\n", "", "stored", "inflated");
  for (const schema::Section* section : *agent.sections()) {
    std::vector<std::string> counts;
    for (const schema::Fact* fact : *section->facts()) {
      counts.push_back(
          fmt::format("{} {}", fmt::group_digits(fact->value()), printable(fact->name()->str())));
    }
    fmt::print("{:11}{:>10}{:>10}   {}\n", compiler::section_name(section->kind()),
               byte_size(section->place()->stored_size()), byte_size(section->place()->size()),
               fmt::join(counts, ", "));
  }
}

void print_as_text(const Contents& contents) {
  std::vector<std::string> options;
  for (const flatbuffers::String* word : *contents.directory.options())
    options.push_back(printable(word->str()));
  fmt::print("map          {}\n", map_line(contents));
  fmt::print("options      {}\n", fmt::join(options, " "));
  fmt::print("source hash  {}\n", contents.source_hash());
  fmt::print("file         {}, {} inflated, format {}\n", byte_size(contents.stored_bytes),
             byte_size(contents.inflated_bytes), contents.format_version);
  for (uint32_t agent = 0; agent < contents.info.agent_count; ++agent) print_agent(contents, agent);
}

int run_inspect(const Arguments& arguments) {
  const Map map = open_artifact(arguments.file("ARTIFACT"));
  (arguments.has("json") ? print_as_json : print_as_text)(Contents(map));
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
