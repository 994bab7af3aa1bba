#include "tools/analysis/forecast.hpp"

#include "tests/tools/analysis/opened.hpp"
#include "tools/generate/grids.hpp"

namespace pf::test {

using namespace compiler;

TEST_CASE("each index's forecast is within 30% of its built size") {
  for (const AnyMap& map :
       {AnyMap(generate_rooms(100, 100, 9, 1)), AnyMap(generate_maze(100, 100, 4, 1)),
        AnyMap(generate_noise(64, 64, 0.2, 1)), AnyMap(line_graph(3000))}) {
    const Opened bare(map);
    for (const Forecast& forecast : forecast_methods(bare.view, *bare.space, {}, 1)) {
      if (!forecast.index) continue;
      CAPTURE(index_name(*forecast.index));
      const Opened built(map, {.indexes = std::set{*forecast.index}});
      // The clusters of HPA* are built in memory, and not stored.
      const auto bytes = static_cast<double>(forecast.index == Index::kHpa
                                                 ? built.view.clusters().tree().bytes()
                                                 : built.bytes.size() - bare.bytes.size());
      CHECK(std::abs(static_cast<double>(forecast.bytes) / bytes - 1) < 0.3);
    }
  }
}

TEST_CASE("on a small map, the ch that is forecast is the one that is built") {
  const std::vector<std::pair<AnyMap, pf_moves>> maps{
      {generate_noise(64, 64, 0.2, 1), PF_MOVES_EIGHT},  // Its graph is dense, as is the next.
      {generate_noise(48, 48, 0.1, 1), PF_MOVES_ANY},
      {generate_maze(100, 100, 1, 1), PF_MOVES_EIGHT},
      {line_graph(3000), PF_MOVES_EIGHT},
      {bent_mesh(), PF_MOVES_EIGHT}};
  for (const auto& [map, moves] : maps) {
    const Opened built(map, {.indexes = std::set{Index::kHierarchy}, .moves = moves});
    const Forecast forecast = forecast_methods(built.view, *built.space, {}, 1)[1];
    const rt::Container& container = *rt::view_of(built.map.get()).container;
    CHECK(forecast.bytes == container.section(0, schema::SectionKind::Ch).bytes.size() +
                                container.section(0, schema::SectionKind::Connector).bytes.size());
  }
}

TEST_CASE("the recommendation follows the budget") {
  const Opened opened(generate_noise(64, 64, 0.2, 1));
  const std::vector<Forecast> forecasts = forecast_methods(opened.view, *opened.space, {}, 1);
  const uint64_t labels = forecasts[0].bytes;
  const uint64_t hierarchy = forecasts[1].bytes;
  const auto recommended = [&](uint64_t budget) {
    return recommend(forecasts, rehearse_auto(opened.view, budget), budget).indexes;
  };
  CHECK(recommended(2 * labels) == "labels,hpa");
  CHECK(recommended(labels / 2) == "ch,hpa");
  CHECK(recommended(hierarchy - 1) == "hpa");
  CHECK(recommended(0) == "none");
}

TEST_CASE("the exact index that is recommended is the one that a default build keeps") {
  const std::vector<std::pair<AnyMap, uint64_t>> cases{
      {generate_noise(64, 64, 0.2, 1), 1 << 26},
      {generate_noise(64, 64, 0.2, 1), 200'000},
      {generate_noise(1024, 1024, 0.0003, 1), 1 << 26},
      {line_graph(3000), 150'000},
      {bent_mesh(), 1 << 26}};
  size_t not_repaid = 0;
  for (const auto& [source, budget] : cases) {
    const Artifact artifact = compile(source, {.budget_bytes = budget});
    Map built;
    REQUIRE(built.open(artifact.bytes) == PF_OK);
    // The rehearsal must not be swayed by an index that the map already has.
    const ExactChoice choice = rehearse_auto({built}, budget).value();
    CHECK((choice.index == Index::kLabels) == built.supports(PF_LABELS));
    CHECK((choice.index == Index::kHierarchy) == built.supports(PF_CH));
    not_repaid += choice.not_repaid.size();
  }
  CHECK(not_repaid > 0);
}

TEST_CASE("only indexes that a map can have are forecast") {
  const auto methods = [](AnyMap map, const BuildOptions& options = {}) {
    const Opened opened(std::move(map), options);
    std::string names;
    for (const Forecast& one : forecast_methods(opened.view, *opened.space, {}, 1))
      names += pf_method_name(one.method) + std::string(" ");
    return names;
  };
  CHECK(methods(grid_from({"###"})) == "labels ch hpa trees jps block-astar astar ");
  CHECK(methods(grid_from({".9."}), {.links = {{{0, 0}, {2, 0}}}}) ==
        "labels ch hpa block-astar astar ");
  CHECK(methods(GraphMap{2, {{0, 1, 1}}}) == "labels ch astar ");
  CHECK(methods(bent_mesh()) == "labels ch polyanya ");
}

}  // namespace pf::test
