#include "tests/runtime/api/asking.hpp"

#include <algorithm>
#include <queue>

namespace pf::test {

Map open_bytes(const std::vector<uint8_t>& bytes) {
  Map map;
  REQUIRE(map.open(bytes.data(), bytes.size(), {.flags = PF_OPEN_COPY}) == PF_OK);
  return map;
}

std::vector<uint8_t> build_bytes(const compiler::Source& source, BuildOptions options) {
  if (!options.indexes) {
    options.indexes = {Index::kLabels, Index::kHierarchy};
    if (std::holds_alternative<GridMap>(source.maps[0]) && options.moves != PF_MOVES_ANY) {
      options.indexes->insert(Index::kHpa);
      if (options.links.empty()) options.indexes->insert(Index::kTrees);
    }
  }
  options.tree_count = 2;
  options.compress = false;
  options.threads = 1;
  return compile(source, options).bytes;
}

Map build(compiler::AnyMap map, const BuildOptions& options) {
  return open_bytes(build_bytes({{std::move(map)}}, options));
}

std::vector<Method> methods_of(const Map& map, uint32_t agent) {
  std::vector<Method> methods;
  for (int method = 0; method < PF_METHOD_COUNT; ++method) {
    if (map.supports(static_cast<Method>(method), agent))
      methods.push_back(static_cast<Method>(method));
  }
  return methods;
}

Query query_for(const Map& map, const pf_query_options& options) {
  Query query;
  REQUIRE(query.create(map, options) == PF_OK);
  return query;
}

World world_for(const Map& map) {
  World world;
  REQUIRE(world.create(map) == PF_OK);
  return world;
}

std::vector<std::byte> saved(const World& world) {
  size_t size = 0;
  REQUIRE(world.save({}, size) == PF_SHORT_BUFFER);
  std::vector<std::byte> bytes(size);
  REQUIRE(world.save(bytes, size) == PF_OK);
  return bytes;
}

void check_target_row(std::span<const double> best, std::span<const double> row, Status status,
                      size_t index, double cost) {
  const auto alike = [](double a, double b) { return same_cost(a, b) || std::abs(a - b) < 1e-6; };
  CHECK(std::ranges::equal(row, best, alike));
  const auto least = std::ranges::min_element(row);
  const bool any = least != row.end() && *least < kNever;
  CHECK((status == PF_OK) == any);
  CHECK(cost == (any ? *least : kNever));
  if (any) CHECK(index == static_cast<size_t>(least - row.begin()));
}

std::vector<double> PlainGraph::costs_from(size_t start) const {
  std::vector<double> costs(arcs_.size(), kNever);
  std::priority_queue<std::pair<double, size_t>> open;
  open.emplace(costs[start] = 0, start);
  while (!open.empty()) {
    const auto [key, from] = open.top();
    open.pop();
    if (-key > costs[from]) continue;
    for (const auto& [to, cost] : arcs_[from]) {
      if (costs[from] + cost < costs[to]) open.emplace(-(costs[to] = costs[from] + cost), to);
    }
  }
  return costs;
}

double PlainGraph::arc_cost(size_t from, size_t to) const {
  double least = kNever;
  for (const auto& [head, cost] : arcs_[from]) least = std::min(least, head == to ? cost : kNever);
  return least;
}

Queries queries_for(const Map& map, pf_query_options options) {
  Queries queries;
  for (const Method method : methods_of(map, options.agent)) {
    options.method = method;
    queries.emplace_back(method, query_for(map, options));
  }
  return queries;
}

}  // namespace pf::test
