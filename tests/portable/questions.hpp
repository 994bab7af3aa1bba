#pragma once

#include <cmath>

#include "tests/portable/subject.hpp"

namespace pf::test {

template <class Point>
constexpr bool kOnGrid = std::is_same_v<Point, Cell>;

template <class Point>
void ask_paths(Query& query, const std::vector<Point>& ends, Digest& digest) {
  std::vector<Point> points(4096);
  Path path{};
  const auto add_path = [&](Status status) {
    if (!digest.add_status(status)) return;
    digest.add(path.cost);
    digest.add_all(points.data(), path.count);
    digest.add_all(query.report().links, query.report().link_count);
  };
  for (size_t i = 1; i < ends.size(); ++i) {
    const Point start = ends[i - 1], goal = ends[i];
    for (const uint32_t flags : {0, +PF_STEPS, +PF_SMOOTH, PF_CLOSEST | PF_STEP_OUT}) {
      add_path(query.path(start, goal, points, path, flags));
    }
    Status status = query.begin(start, goal);
    while (status == PF_IN_PROGRESS) status = query.advance(50);
    add_path(status == PF_OK ? query.finish<Point>(points, path) : status);

    if (digest.add_status(query.next(start, goal, points[0]))) digest.add(points[0]);
    digest.add_status(query.reachable(start, goal));
    if constexpr (!std::is_same_v<Point, Node>) digest.add_status(query.sight(start, goal));
  }
}

template <class Point>
void ask_batches(Query& query, std::span<const Point> ends, Digest& digest) {
  const std::span<const Point> starts = ends.first(8), goals = ends.last(24);
  Targets targets;
  if (!digest.add_status(targets.create(query, goals))) return;
  std::vector<double> costs(starts.size() * goals.size());
  if (digest.add_status(targets.matrix(query, starts, costs.data()))) {
    digest.add_all(costs.data(), costs.size());
  }
  for (const Point start : starts) {
    size_t index = 0;
    if (digest.add_status(targets.nearest(query, start, index, costs[0]))) {
      digest.add(uint64_t{index}, costs[0]);
    }
  }
}

/// So that the platforms cannot all agree on nonsense.
template <class Point>
void check_costs(Query& query, Query& plain, const std::vector<Point>& ends, bool exact,
                 const std::string& name) {
  for (size_t i = 1; i < ends.size(); ++i) {
    double cost = 0, best = 0;
    const Status status = query.distance(ends[i - 1], ends[i], cost);
    if (status == PF_STALE_INDEX) continue;
    require(status == plain.distance(ends[i - 1], ends[i], best), name + " has the right status");
    if (status != PF_OK) continue;
    require(cost >= best * (1 - 1e-6) && (!exact || cost <= best * (1 + 1e-6)),
            name + " has the right cost");
  }
}

template <class Point>
void ask_each_method(const Subject& subject, const World& world, const std::string& name) {
  const std::vector<Point> ends = random_points<Point>(subject.map, 40, 1);
  const auto create = [&](Query& query, Method method) {
    return query.create(subject.map,
                        {.world = world.get(), .agent = subject.agent, .method = method});
  };
  Query plain, query;
  require(create(plain, PF_DIJKSTRA) == PF_OK || create(plain, PF_POLYANYA) == PF_OK ||
              create(plain, PF_CH) == PF_OK,
          name + " has a plain method");
  for (int number = 0; number < PF_METHOD_COUNT; ++number) {
    const auto method = static_cast<Method>(number);
    if (create(query, method) == PF_UNSUPPORTED_METHOD) continue;
    Digest digest(name + " " + pf_method_name(method));
    check_costs(query, plain, ends, method != PF_HPA && method != PF_TREES, digest.name());
    ask_paths(query, ends, digest);
    ask_batches<Point>(query, ends, digest);
  }
}

inline void ask_flow(const Subject& subject, const World& world, const std::string& name) {
  Flow flow;
  const Status status = flow.create(subject.map, {.world = world.get(), .agent = subject.agent});
  if (status == PF_UNSUPPORTED_METHOD) return;
  Digest digest(name + " flow");
  const size_t cells = static_cast<size_t>(subject.map.info().width) * subject.map.info().height;
  std::vector<double> costs(cells);
  std::vector<uint8_t> directions(cells);
  for (const uint32_t flags : {0, +PF_FLOW_OUTWARD}) {
    (void)flow.compute(random_points<Cell>(subject.map, 3, 2), flags == 0 ? INFINITY : 20, flags);
    digest.add_status(flow.write(costs.data(), directions.data()));
    digest.add_all(costs.data(), cells);
    digest.add_all(directions.data(), cells);
  }
}

inline void ask_walking(const Subject& subject, const World& world, const std::string& name) {
  Query query;
  require(query.create(subject.map, {.world = world.get(), .agent = subject.agent}) == PF_OK,
          "a query is created");
  Digest digest(name + " walking");
  const auto add_hit = [&](Status status, const MeshHit& hit) {
    if (digest.add_status(status))
      digest.add(hit.point.position, hit.distance, hit.normal_x, hit.normal_y);
  };
  std::vector<Position> points(1024);
  uint64_t seed = 0;
  for (const Position& near : random_points<Position>(subject.map, 50, 9)) {
    MeshPoint from;
    MeshPoint to;
    MeshHit hit;
    Path path;
    if (!digest.add_status(query.place(near, INFINITY, from))) continue;
    digest.add_status(query.random_point(from, seed % 2 == 0 ? INFINITY : 8, seed, to));
    ++seed;
    add_hit(query.raycast(from, to.position, hit), hit);
    add_hit(query.nearest_wall(from, 5, hit), hit);
    if (digest.add_status(query.path(from.position, to.position, points, path, PF_FOLLOW_GROUND)))
      digest.add_all(points.data(), path.count);
    digest.add_status(query.move(from, to.position));
    digest.add(from.position, to.position);
  }
}

inline void ask_with_area_costs(const Subject& subject, const World& world,
                                const std::string& name) {
  if (subject.map.area_count(subject.agent) == 0) return;
  for (const Method method : {PF_AUTO, PF_HPA}) {
    Query query;
    require(
        query.create(subject.map,
                     {.world = world.get(), .agent = subject.agent, .method = method}) == PF_OK &&
            query.set_area_cost("material:track", 0.5) == PF_OK &&
            query.set_area_cost("material:marsh", 4) == PF_OK,
        name + " takes costs");
    Digest digest(name + " area costs " + pf_method_name(method));
    ask_paths(query, random_points<Position>(subject.map, 40, 1), digest);
  }
}

/// The first round only closes things, and the second also opens them.
template <class Point>
void edit(const Subject& subject, World& world, int round, Digest& digest) {
  Query query;
  require(query.create(subject.map, {.agent = subject.agent}) == PF_OK, "a query is created");
  for (const Point point : random_points<Point>(subject.map, 6, 3 + round)) {
    if constexpr (kOnGrid<Point>) {
      const auto terrain = round == 0 ? PF_TERRAIN_BLOCKED : PF_TERRAIN_PLAIN;
      digest.add_status(world.set_cells({point, 9, 2}, terrain));
    } else if (uint32_t face = 0; query.locate(point, 2, nullptr, &face) == PF_OK) {
      digest.add_status(world.set_face(face, round != 0));
    }
  }
  if constexpr (!kOnGrid<Point>) {
    uint32_t id = 0;
    for (const Position base : random_points<Position>(subject.map, 12, 5 + round)) {
      const pf_obstacle barrel{.base = base, .radius = 1.5};
      const pf_obstacle crate{
          .shape = PF_BOX, .base = base, .heading = {base.x, 31}, .half_size = {3, 1}};
      digest.add_status(world.add_obstacle(id % 2 == 0 ? crate : barrel, id));
    }
    const std::vector<Position> ends = random_points<Position>(subject.map, 8, 7);
    for (size_t at = 0; at < ends.size() && round != 0; at += 2)
      digest.add_status(world.add_mesh_link({ends[at], ends[at + 1], 9, at == 0 ? 1 : 0}, id));
  }
  digest.add_status(world.set_link(0, round != 0));
  require(world.commit() == PF_OK, digest.name() + " commits");

  std::vector<std::byte> saved(1 << 16);
  size_t size = 0;
  require(world.save(saved, size) == PF_OK, digest.name() + " is saved");
  digest.add_all(saved.data(), size);
  saved.resize(size);
  require(
      world.create(subject.map) == PF_OK && world.load(saved) == PF_OK && world.commit() == PF_OK,
      digest.name() + " is loaded");
}

template <class Point>
void ask_everything(const Subject& subject) {
  World world;
  const auto ask = [&](const std::string& name) {
    ask_each_method<Point>(subject, world, name);
    if constexpr (kOnGrid<Point>) ask_flow(subject, world, name);
    if constexpr (std::is_same_v<Point, Position>) {
      ask_walking(subject, world, name);
      ask_with_area_costs(subject, world, name);
    }
  };
  ask(subject.name);

  if constexpr (!std::is_same_v<Point, Node>) {
    if (world.create(subject.map) == PF_UNSUPPORTED_METHOD) return;
    for (int round = 0; round < 2; ++round) {
      Digest digest(subject.name + " world " + std::to_string(round));
      edit<Point>(subject, world, round, digest);
      ask(digest.name());
    }
  }
}

}  // namespace pf::test
