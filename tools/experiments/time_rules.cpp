// time_rules MAP [SELECTOR=COST]...
// Times `auto` and `hpa` on an edited grid under each rule for steps, and prints a Markdown table.
// The rules take turns, so that a noisy machine slows them alike.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <deque>

#include "compiler/base/random.hpp"
#include "pf/compiler/compile.hpp"
#include "pf/pf.hpp"

namespace {

using namespace pf;

struct Rule {
  const char* name;
  pf_moves moves;
  pf_edge edge = PF_EDGE_OPEN;  ///< Is put along 200 lines of 10 cells.
};

constexpr std::array<Rule, 8> kRules{{{"8 moves", PF_MOVES_EIGHT},
                                      {"Cut one", PF_MOVES_CUT_ONE},
                                      {"Cut both", PF_MOVES_CUT_BOTH},
                                      {"Hexagons in rows", PF_MOVES_HEX_ODD_ROWS},
                                      {"Hexagons in columns", PF_MOVES_HEX_ODD_COLUMNS},
                                      {"Diamonds", PF_MOVES_DIAMOND_ODD_ROWS},
                                      {"Thin walls", PF_MOVES_EIGHT, PF_EDGE_WALL},
                                      {"One-way steps", PF_MOVES_EIGHT, PF_EDGE_ONE_WAY}}};
constexpr std::array kTimed{PF_AUTO, PF_HPA};

void expect_ok(Status status) {
  if (status != PF_OK) throw compiler::Error(pf_status_name(status));
}

Cell any_cell(const pf_map_info& map, compiler::Random& random, int32_t margin = 0) {
  const int32_t x = random.between(0, map.width - 1 - margin);
  return {map.origin.x + x, map.origin.y + random.between(0, map.height - 1 - margin)};
}

struct Game {
  Game(const compiler::Source& source, const Rule& rule)
      : bytes(compile(source, {.indexes = std::set{compiler::Index::kHpa}, .moves = rule.moves})
                  .bytes) {
    expect_ok(map.open(bytes));
    expect_ok(world.create(map));
    compiler::Random random(1);
    for (int edit = 0; edit < 500; ++edit)
      expect_ok(world.set_cells({any_cell(map.info(), random), 1, 1}, edit % 2 == 0 ? 0 : 200));
    for (int line = 0; line < 200 && rule.edge != PF_EDGE_OPEN; ++line) {
      const Cell first = any_cell(map.info(), random, 10);
      const Cell across{line % 2, 1 - line % 2};
      for (int32_t at = 0; at < 10; ++at) {
        const Cell cell{first.x + at * across.y, first.y + at * across.x};
        expect_ok(world.set_edge(cell, {cell.x + across.x, cell.y + across.y}, rule.edge));
      }
    }
    expect_ok(world.commit());
    expect_ok(query.create(map, {.world = world.get(), .other_methods = 1U << PF_HPA}));
  }

  std::vector<uint8_t> bytes;
  Map map;
  World world;
  Query query;
  std::array<double, 2> least_us{INFINITY, INFINITY};
};

void time_rules(const compiler::Source& source) {
  std::deque<Game> games;
  for (const Rule& rule : kRules) games.emplace_back(source, rule);
  const pf_map_info info = games[0].map.info();
  std::vector<std::array<Cell, 2>> trips;
  compiler::Random random(2);
  for (int attempt = 0; attempt < 100'000 && trips.size() < 200; ++attempt) {
    const std::array ends{any_cell(info, random), any_cell(info, random)};
    if (std::ranges::all_of(
            games, [&](Game& game) { return game.query.reachable(ends[0], ends[1]) == PF_OK; }))
      trips.push_back(ends);
  }

  std::vector<Cell> cells(static_cast<size_t>(info.width) * info.height);
  for (size_t turn = 0; turn < 5 * kTimed.size(); ++turn) {
    for (Game& game : games) {
      expect_ok(game.query.use(kTimed[turn % 2]));
      const auto began = std::chrono::steady_clock::now();
      Path path;
      for (const auto& [start, goal] : trips)
        expect_ok(game.query.path(start, goal, cells, path, PF_STEPS));
      const std::chrono::duration<double, std::micro> spent =
          std::chrono::steady_clock::now() - began;
      game.least_us[turn % 2] =
          std::min(game.least_us[turn % 2], spent.count() / static_cast<double>(trips.size()));
    }
  }
  fmt::print(
      "| Rule | `auto`, us | Of 8 moves | `hpa`, us | Of 8 moves |\n|---|---|---|---|---|\n");
  for (size_t rule = 0; rule < kRules.size(); ++rule) {
    const auto [exact, planned] = games[rule].least_us;
    fmt::print("| {} | {:.0f} | {:.2f} | {:.1f} | {:.2f} |\n", kRules[rule].name, exact,
               exact / games[0].least_us[0], planned, planned / games[0].least_us[1]);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw compiler::Error("usage: time_rules MAP [SELECTOR=COST]...");
  compiler::BuildOptions options;
  for (const char* rule : std::span(argv + 2, argv + argc))
    options.import.rules.push_back(compiler::parse_cost_rule(rule));
  time_rules(import_source(argv[1], options));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
