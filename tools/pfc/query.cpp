#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "pf/compiler/error.hpp"
#include "pf/compiler/import_options.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/query/goal_flags.hpp"
#include "tools/pfc/query/points.hpp"
#include "tools/pfc/query/questions.hpp"
#include "tools/pfc/shared/build_flags.hpp"
#include "tools/pfc/shared/playback.hpp"

namespace pf::cli {
namespace {

// The question is a path unless one of these flags asks another.
std::string question_of(const Arguments& arguments) {
  std::vector<std::string> asked;
  for (const char* name :
       {"distance", "reachable", "next", "sight", "nearest", "matrix", "flow", "range"}) {
    if (arguments.has(name)) asked.emplace_back(name);
  }
  if (asked.size() > 1)
    throw UsageError(fmt::format("choose one of --{}", fmt::join(asked, " and --")));
  return asked.empty() ? "path" : asked[0];
}

// A flag that a question would ignore is a mistake worth hearing about.
void check_flags_apply(const Arguments& arguments, const std::string& question) {
  const auto only_for = [&](const char* flag, std::initializer_list<std::string_view> questions,
                            const char* words) {
    if (arguments.has(flag) && std::ranges::count(questions, question) == 0)
      throw UsageError(fmt::format("--{} is only for {}", flag, words));
  };
  for (const char* flag : {"closest", "step-out", "smooth"})
    only_for(flag, {"path", "distance", "next"}, "paths, --distance and --next");
  for (const char* flag : {"steps", "follow-ground", "crossings"})
    only_for(flag, {"path"}, "paths");
  if (arguments.has("tolerance") && !arguments.has("follow-ground"))
    throw UsageError("--tolerance is only for --follow-ground");
  for (const char* flag : {"beside", "within", "any-of"})
    only_for(flag, {"path", "distance"}, "paths and --distance");
  only_for("limit", {"flow", "range"}, "--flow and --range");
}

uint32_t flags_of(const Arguments& arguments, const Map& map) {
  if (arguments.has("steps") && arguments.has("smooth"))
    throw UsageError("choose one of --steps and --smooth");
  const pf_map_info info = map.info();
  if (arguments.has("steps") && (info.kind == PF_MESH || info.moves == PF_MOVES_ANY)) {
    throw compiler::Error("an any-angle path has waypoints but no steps; leave out --steps");
  }
  if (arguments.has("closest") && info.kind == PF_GRAPH && info.has_coordinates == 0) {
    throw compiler::Error(
        "--closest on a graph needs coordinates; build with --coordinates FILE.co");
  }
  if (arguments.has("crossings") && map.area_count() == 0)
    throw compiler::Error("this map has no areas; leave out --crossings");
  if (arguments.has("follow-ground") && info.kind != PF_MESH)
    throw compiler::Error("only a mesh has heights; leave out --follow-ground");
  return (arguments.has("follow-ground") ? PF_FOLLOW_GROUND : 0) |
         (arguments.has("steps") ? PF_STEPS : 0) | (arguments.has("smooth") ? PF_SMOOTH : 0) |
         (arguments.has("closest") ? PF_CLOSEST : 0) |
         (arguments.has("step-out") ? PF_STEP_OUT : 0);
}

void set_edges(const Arguments& arguments, const Map& map, World& world) {
  for (const auto& [name, text] : arguments.all({"wall", "one-way", "open-wall"})) {
    const std::vector<std::string> ends = split(text, ':');
    if (ends.size() != 2) throw UsageError(fmt::format("--{} needs X,Y:X,Y, not '{}'", name, text));
    if (map.info().kind != PF_GRID) throw compiler::Error(fmt::format("--{} is for grids", name));
    const pf_edge edge = name == "wall"      ? PF_EDGE_WALL
                         : name == "one-way" ? PF_EDGE_ONE_WAY
                                             : PF_EDGE_OPEN;
    if (world.set_edge(parse_point<Cell>(name, ends[0]), parse_point<Cell>(name, ends[1]), edge) !=
        PF_OK)
      throw compiler::Error(
          fmt::format("--{} {} needs two cells of the map that share a side", name, text));
  }
}

Status close_thing(const std::string& name, const std::string& text, const Map& map, World& world) {
  if (name == "switch-off") return world.set_link(parse_point<Node>(name, text), false);
  if (map.info().kind == PF_MESH) return world.set_face(parse_point<Node>(name, text), false);
  return world.set_cells({parse_point<Cell>(name, text), 1, 1}, PF_TERRAIN_BLOCKED);
}

// X,Y,HEIGHT:RADIUS
void add_obstacle(const std::string& text, const Map& map, World& world) {
  if (map.info().kind != PF_MESH)
    throw compiler::Error("--obstacle is for meshes; on a grid, use --close");
  const size_t colon = text.find(':');
  if (colon == std::string::npos)
    throw UsageError(fmt::format("--obstacle needs X,Y,HEIGHT:RADIUS, not '{}'", text));
  const pf_obstacle cylinder{
      .base = parse_point<Position>("obstacle", text.substr(0, colon)),
      .radius = parse_position(text.substr(colon + 1), "--obstacle's radius", 1, 1).x};
  uint32_t id = 0;
  const Status status = world.add_obstacle(cylinder, id);
  if (status == PF_BAD_ARGUMENT)
    throw UsageError(fmt::format("--obstacle {} needs a radius above zero", text));
  require_ok(status);
}

void set_area_costs(const Arguments& arguments, Query& query) {
  for (const std::string& text : arguments.all("cost")) {
    const auto [selector, terrain] = compiler::parse_cost_rule(text);
    const double cost = terrain == PF_TERRAIN_BLOCKED ? HUGE_VAL : terrain / 100.0;
    const Status status = query.set_area_cost(selector.c_str(), cost);
    if (status == PF_BAD_ARGUMENT) {
      throw compiler::Error(fmt::format(
          "--cost {} picks no area; give a mesh's material:NAME or object:NAME in full", text));
    }
    require_ok(status);
  }
}

void close_things(const Arguments& arguments, const Map& map, World& world) {
  set_edges(arguments, map, world);
  for (const auto& [name, text] : arguments.all({"close", "switch-off"})) {
    const Status status = close_thing(name, text, map, world);
    if (status != PF_OK)
      throw compiler::Error(fmt::format("--{} {} names nothing on this map", name, text));
  }
  for (const std::string& text : arguments.all("obstacle")) add_obstacle(text, map, world);
  require_ok(world.commit());
}

void print_flow(const Arguments& arguments, const Map& map, const pf_query_options& options,
                const std::vector<uint16_t>& layer, Answer& answer) {
  const bool outward = arguments.has("range");
  Flow flow;
  if (flow.create(map, {.world = options.world, .agent = options.agent}) != PF_OK) {
    throw compiler::Error("--flow and --range are for grids that are not any-angle");
  }
  if (!layer.empty()) require_ok(flow.set_layer({.extra = layer.data()}));
  const std::vector<Cell> goals = points_of<Cell>(arguments, outward ? "from" : "to");
  if (goals.empty()) throw UsageError(outward ? "--range needs --from" : "--flow needs --to");
  const double limit = arguments.real("limit", 0, INFINITY, INFINITY);
  if (const Status status = flow.compute(goals, limit, outward ? PF_FLOW_OUTWARD : 0);
      status != PF_OK) {
    return answer.begin(status).print();
  }
  const pf_map_info info = map.info();
  for (Cell cell = info.origin; cell.y < info.origin.y + info.height; ++cell.y) {
    for (cell.x = info.origin.x; cell.x < info.origin.x + info.width; ++cell.x) {
      pf_flow_step step;
      if (flow.at(cell, step) != PF_OK) continue;
      ((answer.begin(PF_OK)["cell"] << cell)["cost"] << step.cost)["next"] << step.next;
      if (step.link != PF_NO_LINK) answer["link"] << step.link;
      answer.print();
    }
  }
}

template <class Point>
void ask(const Arguments& arguments, const std::string& question,
         const compiler::Scenario& scenario, Playback& playback, Questions<Point> questions) {
  std::vector<Point> starts = points_of<Point>(arguments, "from");
  std::vector<Point> goals = points_of<Point>(arguments, "to");
  if (arguments.has("scen") ? !starts.empty() || !goals.empty() : starts.empty() || goals.empty()) {
    throw UsageError("give either --from and --to, or --scen");
  }
  for (const auto& [start, goal] : scenario.trips) {
    starts.push_back(point_at<Point>(start));
    goals.push_back(point_at<Point>(goal));
  }

  using Asker = Questions<Point>;
  if (question == "nearest" || question == "matrix") {
    const auto many = question == "nearest" ? &Asker::nearest : &Asker::matrix_row;
    const Targets targets = questions.prepare(goals);
    for (size_t row = 0; row < starts.size(); ++row) {
      playback.apply_edits_before(row);
      (questions.*many)(starts[row], targets, goals);
    }
    return;
  }
  const bool shares_goals = arguments.has("any-of");
  if (starts.size() != goals.size() && !shares_goals)
    throw UsageError("give one --to for each --from, or ask for --any-of, --nearest or --matrix");
  if (shares_goals) questions.aim_at_any_of(goals);
  const auto one = question == "distance"    ? &Asker::distance
                   : question == "reachable" ? &Asker::reachable
                   : question == "next"      ? &Asker::next
                   : question == "sight"     ? &Asker::sight
                                             : &Asker::path;
  for (size_t row = 0; row < starts.size(); ++row) {
    playback.apply_edits_before(row);
    (questions.*one)(starts[row], goals[shares_goals ? 0 : row]);
  }
}

int run_query(const Arguments& arguments) {
  const std::string question = question_of(arguments);
  check_flags_apply(arguments, question);
  if (!arguments.has("scen") && !arguments.has("from") && !arguments.has("to"))
    throw UsageError("give either --from and --to, or --scen");
  const Map map = open_artifact(arguments.file("ARTIFACT"));
  pf_query_options options = read_search_flags(arguments, map);
  options.method = choose_method(arguments.text("method").value_or("auto"), map, options.agent);
  const uint32_t flags = flags_of(arguments, map);
  const std::optional<GoalArea> area = read_goal(arguments, map);
  const std::vector<uint16_t> layer = read_layer(arguments, map);
  for (const Method method : {PF_BLOCK_ASTAR, PF_POLYANYA}) {
    if (area && map.supports(method, options.agent)) options.other_methods |= 1U << method;
  }

  const compiler::Scenario scenario = arguments.has("scen")
                                          ? read_scenario_for(*arguments.text("scen"), map)
                                          : compiler::Scenario{};
  Playback playback(
      map, scenario,
      !arguments.all({"close", "switch-off", "wall", "one-way", "open-wall", "obstacle"}).empty());
  if (playback.world()) close_things(arguments, map, playback.world());
  options.world = playback.world().get();

  Answer answer(arguments.has("json"), map.info().has_heights != 0);
  if (question == "flow" || question == "range") {
    playback.apply_edits_before(SIZE_MAX);
    print_flow(arguments, map, options, layer, answer);
    return 0;
  }
  Query query;
  require_ok(query.create(map, options));
  if (!layer.empty()) require_ok(query.set_layer({.extra = layer.data()}));
  set_area_costs(arguments, query);
  if (arguments.has("tolerance"))
    require_ok(query.set_ground_tolerance(arguments.real("tolerance", 0, INFINITY, 0)));
  with_point_type(map, [&]<class Point>(Point) {
    Questions<Point> questions(query, answer, flags, area);
    if (arguments.has("crossings")) questions.list_crossings(map);
    ask(arguments, question, scenario, playback, std::move(questions));
  });
  return 0;
}

}  // namespace

Command query_command() {
  return {
      "query", "Find paths, distances and flow fields",
      "ARTIFACT (--from X,Y --to X,Y | --scen FILE) [OPTIONS]",
      Options{
          {"from", "X,Y", "a start: a cell, a node's number, or X,Y[,HEIGHT] on a mesh", true},
          {"to", "X,Y", "a goal", true},
          {"scen", "FILE", "take the queries, and any edits, from a .scen or .p2p file"},
          {"method", "M", "'pfc inspect' lists them (default auto: the fastest exact one)"},
          {"json", nullptr, "print one object a line"},
          {"steps", nullptr, "list every cell, and not just the waypoints"},
          {"smooth", nullptr, "drop each waypoint whose neighbours see each other"},
          {"follow-ground", nullptr, "on a mesh, add points that keep a path to the ground"},
          {"tolerance", "HEIGHT", "how far from the ground such a path may be (default 0.05)"},
          {"closest", nullptr, "if the goal cannot be reached, go as near as possible"},
          {"step-out", nullptr, "if the start is blocked, go to the nearest open point first"},
          {"distance", nullptr, "give only the cost"},
          {"reachable", nullptr, "give only the status"},
          {"next", nullptr, "give only the next waypoint"},
          {"sight", nullptr, "test line of sight: ok or no_path"},
          {"nearest", nullptr, "for each start, the cheapest of all the goals"},
          {"matrix", nullptr, "for each start, the cost to every goal"},
          {"flow", nullptr, "each cell's cost and next step towards the nearest --to"},
          {"range", nullptr, "each cell's cost from the nearest --from, and the step back"},
          {"limit", "COST", "for --flow and --range: leave out dearer cells"},
          {"close", "X,Y|FACE", "first close this cell, or this face of a mesh", true},
          {"wall", "X,Y:X,Y", "first put up a thin wall between these two cells", true},
          {"one-way", "X,Y:X,Y", "first let steps between them go only from the first", true},
          {"open-wall", "X,Y:X,Y", "first take down what is between them", true},
          {"switch-off", "LINK", "first switch off this link, counted from 0", true},
          {"obstacle", "X,Y,HEIGHT:RADIUS", "first stand a cylinder on this point of a mesh", true},
          {"cost", "AREA=COST",
           "on a mesh, reprice material:NAME or object:NAME, or give 'blocked'", true},
          {"crossings", nullptr, "on a mesh, list where a path enters each area"},
      } + goal_flags() +
          search_flags(),
      run_query};
}

}  // namespace pf::cli
