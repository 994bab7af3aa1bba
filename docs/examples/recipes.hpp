// Ways to fit the runtime into an engine. docs/integration.md explains them.
#pragma once

#include <memory>
#include <memory_resource>
#include <pf/pf.hpp>
#include <span>
#include <thread>
#include <vector>

namespace recipes {

inline pf_allocator allocator_for(std::pmr::memory_resource& heap) {
  using Heap = std::pmr::memory_resource;
  return {
      .allocate = [](void* user,
                     size_t size) { return static_cast<Heap*>(user)->allocate(size, 8); },
      .release = [](void* user, void* memory,
                    size_t size) { static_cast<Heap*>(user)->deallocate(memory, size, 8); },
      .user = &heap,
  };
}

// `asset` and `heap` must outlive the map.
inline pf::Status open_asset(std::span<const std::byte> asset, std::pmr::memory_resource& heap,
                             pf::Map& map) {
  return map.open(asset, {.allocator = allocator_for(heap)});
}

struct Trip {
  pf::Cell start, goal;
  pf::Status status = PF_IN_PROGRESS;
  double cost = 0;
};

// Make the queries once, one for each worker, and keep them.
inline void measure_trips(std::span<pf::Query> queries, std::span<Trip> trips) {
  std::vector<std::jthread> workers;
  workers.reserve(queries.size());
  for (size_t worker = 0; worker < queries.size(); ++worker) {
    workers.emplace_back([=] {
      for (size_t i = worker; i < trips.size(); i += queries.size()) {
        trips[i].status = queries[worker].distance(trips[i].start, trips[i].goal, trips[i].cost);
      }
    });
  }
}

struct Unit {
  pf::Query query;
  pf::Status status = PF_OK;
  std::vector<pf::Cell> points;
  pf::Path path{};

  // If the goal cannot be reached, the unit goes as near as it can, and the status is PF_PARTIAL.
  void order(pf::Cell from, pf::Cell to) { status = query.begin(from, to, PF_CLOSEST); }

  void each_frame(uint64_t node_budget) {
    if (status != PF_IN_PROGRESS) return;
    status = query.advance(node_budget);
    if (status != PF_OK && status != PF_PARTIAL) return;
    status = query.finish(points, path);
    if (status != PF_SHORT_BUFFER) return;
    points.resize(path.count);
    status = query.finish(points, path);
  }
};

struct Level {
  pf::Map map;
  pf::Query query;  // After the map, so that it is destroyed first.
};

// If the new file is bad, the game goes on with the old level.
inline pf::Status reload(const char* file, std::unique_ptr<Level>& level) {
  auto fresh = std::make_unique<Level>();
  pf::Status status = fresh->map.open(file, {.flags = PF_OPEN_COPY});
  if (status == PF_OK) status = fresh->query.create(fresh->map);
  if (status == PF_OK) level = std::move(fresh);
  return status;
}

}  // namespace recipes
