#include <tbb/global_control.h>

#include <numbers>
#include <random>

#include "tests/compiler/scenes/scene_fixture.hpp"

namespace pf::test {
namespace {

using compiler::BuildOptions;
using compiler::Scene;

constexpr pf_position kWest{2, 5, 0};
constexpr pf_position kEast{18, 5, 0};

Scene yard() {
  Scene scene;
  add_box(scene, {0, -1, 0}, {20, 0, 10});
  return scene;
}

Scene yard_with_door(double width, double height) {
  Scene scene = yard();
  add_box(scene, {10, 0, 0}, {10.2, 5, 5 - width / 2});
  add_box(scene, {10, 0, 5 + width / 2}, {10.2, 5, 10});
  add_box(scene, {10, height, 0}, {10.2, 5, 10}, {"", {"Lintel"}});
  return scene;
}

// Blocks of every height from a kerb to a pillar, which overlap.
Scene rubble(uint32_t seed, bool has_names) {
  std::mt19937 random(seed);
  const auto up_to = [&](double most) {
    return most * static_cast<double>(random() % 1000) / 1000;
  };
  Scene scene = yard();
  for (int block = 0; block < 60; ++block) {
    const double x = up_to(19), z = up_to(9), top = 0.02 + up_to(block % 4 == 0 ? 3 : 0.5);
    add_box(scene, {x, 0, z}, {x + 0.1 + up_to(2), top, z + 0.1 + up_to(2)},
            {has_names ? std::to_string(block) : ""});
  }
  return scene;
}

std::string bake_error(const Scene& scene, const BuildOptions& options = baking()) {
  return error_from([&] { bake(scene, options); });
}

TEST_CASE("a person passes a door that is wide and high enough, and no other") {
  CHECK(Walker(yard_with_door(0.9, 2), baking()).cost(kWest, kEast) ==
        doctest::Approx(16).epsilon(0.001));
  CHECK_FALSE(Walker(yard_with_door(0.55, 2), baking()).reaches(kWest, kEast));
  CHECK_FALSE(Walker(yard_with_door(0.9, 1.7), baking()).reaches(kWest, kEast));

  BuildOptions options = baking();
  options.import.excluded = {"Lin*"};
  CHECK(Walker(yard_with_door(0.9, 1.7), options).reaches(kWest, kEast));
}

TEST_CASE("no face of a ramp that winds over itself takes a height from another turn") {
  constexpr uint32_t kStepsInTurn = 20;
  for (uint32_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Scene scene;
    add_box(scene, {-8 - 0.7 * seed, -1, -8}, {8, 0, 8});
    for (uint32_t step = 0; step <= 4 * kStepsInTurn; ++step) {
      const double angle = 2 * std::numbers::pi * step / kStepsInTurn;
      const auto first = static_cast<uint32_t>(scene.vertices.size());
      for (const double reach : {1.2, 4 + 0.1 * seed})
        scene.vertices.push_back({reach * std::cos(angle), 0.2 * step, reach * std::sin(angle)});
      if (step == 0) continue;
      scene.faces.push_back({static_cast<uint32_t>(scene.corners.size()), 4, 0});
      scene.corners.insert(scene.corners.end(), {first - 2, first, first + 1, first - 1});
    }
    const compiler::Source source = bake(scene, baking({.radius = 0.6}));
    const auto& map = std::get<compiler::MeshMap>(source.maps[0]);
    double highest = 0;
    for (const compiler::MeshMap::Face& face : map.faces) {
      const auto height = [&](const compiler::MeshMap::Side& side) {
        return map.vertices[side.vertex].height;
      };
      const auto [low, high] = std::ranges::minmax(face.sides, {}, height);
      CHECK(height(high) - height(low) < 2.5);
      highest = std::max(highest, height(high));
    }
    CHECK(highest > 15);
  }
}

TEST_CASE("ground that is narrower than its agent's radius opens, and takes edits") {
  Scene scene;
  add_box(scene, {0, -1, 0}, {8, 0, 8});
  const BuildOptions options = baking({.radius = 3, .height = 1, .climb = 0.2});
  const std::vector<uint8_t> bytes = compile(bake(scene, options), options).bytes;
  Map map;
  World world;
  Query query;
  REQUIRE(map.open(bytes.data(), bytes.size()) == PF_OK);
  REQUIRE((world.create(map) == PF_OK && query.create(map, {.world = world.get()}) == PF_OK));
  const Position start{3.6, 4};
  const Position goal{4.4, 4};
  uint32_t id = 0;
  REQUIRE(world.add_mesh_link({start, goal, 0.5}, id) == PF_OK);
  for (const auto& [x, status] : {std::pair(9.0, PF_OK), {1.0, PF_START_BLOCKED}}) {
    REQUIRE(world.add_obstacle({.base = {x, 4}, .radius = 0.1}, id) == PF_OK);
    REQUIRE(world.commit() == PF_OK);
    CHECK(query.reachable(start, goal) == status);
  }
}

TEST_CASE("each agent is baked with its own measures") {
  BuildOptions options = baking();
  options.agents = {{"person", 0.3}, {"wide", 0.7}, {"tall", 0.3, {}, 2.5}};
  const compiler::Source source = bake(yard_with_door(1.2, 2.2), options);
  for (uint32_t agent = 0; agent < 3; ++agent) {
    CHECK(Walker(source, options, agent).reaches(kWest, kEast) == (agent == 0));
  }
}

TEST_CASE("steps and slopes are walked up to the limits given") {
  for (const double step : {0.33, 0.48}) {
    Scene scene = yard();
    add_box(scene, {10, 0, 0}, {20, step, 10});
    CHECK(Walker(scene, baking()).reaches(kWest, kEast) == (step < 0.4));
    CHECK(Walker(scene, baking({.climb = 0.6})).reaches(kWest, kEast));
  }
  for (const double degrees : {45.0, 50.0}) {
    const double top = 4 * std::tan(degrees * std::numbers::pi / 180);
    Scene scene;
    add_box(scene, {0, -1, 0}, {8, 0, 10});
    add_box(scene, {12, top - 1, 0}, {20, top, 10});
    add_box(scene, {8, -1, 0}, {12, 0, 10});
    for (size_t vertex = 20; vertex < 24; ++vertex) scene.vertices[vertex][1] += top;
    CHECK(Walker(scene, baking()).reaches(kWest, kEast) == (degrees <= 45));
    CHECK(Walker(scene, baking({.slope = 55})).reaches(kWest, kEast));
  }
}

TEST_CASE("a level is baked alike far from the origin, and with z up") {
  Scene far = yard_with_door(1, 2);
  for (Scene::Point& at : far.vertices) at = {at[0] + 4e6, at[1] + 9000, at[2] - 7e6};
  CHECK(Walker(far, baking()).cost({4e6 + 2, 5 - 7e6, 9000}, {4e6 + 18, 5 - 7e6, 9000}) ==
        doctest::Approx(16));

  Scene turned = yard_with_door(1, 2);
  for (Scene::Point& at : turned.vertices) at = {at[0] * 2, -at[2] * 2, at[1]};
  turned.up_axis = compiler::UpAxis::kAuto;
  CHECK(Walker(turned, baking()).cost({4, -10, 0}, {36, -10, 0}) == doctest::Approx(32));
}

TEST_CASE("a face that is not convex covers only its own ground") {
  Scene scene;
  scene.vertices = {{0, 0, 0}, {0, 0, 9}, {3, 0, 9}, {3, 0, 3},
                    {6, 0, 3}, {6, 0, 9}, {9, 0, 9}, {9, 0, 0}};
  scene.corners = {0, 1, 2, 3, 4, 5, 6, 7};
  scene.faces = {{0, 8}};
  const double cost = Walker(scene, baking()).cost({1.5, 8, 0}, {7.5, 8, 0});
  CHECK(cost > 13.4);
  CHECK(cost < 15);
}

TEST_CASE("a link's end may stand nearer to a wall than the baked ground reaches") {
  BuildOptions options = baking();
  options.links = {{{9.9, 5, 0}, {10.3, 5, 0}, 1}};
  const double cost = Walker(yard_with_door(0.1, 2), options).cost(kWest, kEast);
  CHECK(cost == doctest::Approx(16).epsilon(0.03));
}

TEST_CASE("a bake gives the same artifact on any number of threads") {
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 4);
  const auto bytes = [](uint32_t threads) {
    BuildOptions options = baking();
    options.threads = threads;
    return compile(bake(rubble(1, true), options), options).bytes;
  };
  CHECK(bytes(1) == bytes(4));
}

TEST_CASE("names never change where an agent can walk") {
  for (uint32_t seed = 0; seed < 8; ++seed) {
    CAPTURE(seed);
    Walker plain(rubble(seed, false), baking());
    Walker named(rubble(seed, true), baking());
    std::mt19937 random(seed);
    const auto anywhere = [&] {
      return pf_position{static_cast<double>(random() % 1999) / 99.7,
                         static_cast<double>(random() % 997) / 99.7, 0};
    };
    int paths = 0;
    for (int pair = 0; pair < 150; ++pair) {
      const pf_position from = anywhere(), to = anywhere();
      const double cost = plain.cost(from, to);
      CHECK(std::min(named.cost(from, to), 1e3) ==
            doctest::Approx(std::min(cost, 1e3)).epsilon(1e-3));
      paths += std::isfinite(cost) ? 1 : 0;
    }
    CHECK(paths > 20);
  }
}

TEST_CASE("baked ground has the area of the surface on top, up to that surface's own edges") {
  Scene scene;
  add_box(scene, {3.03, 0, 2.51}, {9.03, 0.02, 6.51}, {"Rug"});
  add_box(scene, {0, -1, 0}, {20, 0, 10}, {"Floor"});
  add_box(scene, {0, 4, 0}, {20, 4.2, 10}, {"Roof"});
  // These are far more areas in one tile than Recast has ids for.
  for (int tile = 0; tile < 400; ++tile) {
    const auto [row, column] = std::div(tile, 20);
    const double x = 13.02 + column * 0.25, z = 1.02 + row * 0.25;
    add_box(scene, {x, 0, z}, {x + 0.25, 0.01, z + 0.25}, {"Mosaic", {std::to_string(tile)}});
  }
  const compiler::AnyMap map = bake(scene, baking()).maps[0];
  CHECK(ground_of_material(map, "Rug") == doctest::Approx(24).epsilon(0.002));
  CHECK(ground_of_material(map, "Mosaic") == doctest::Approx(25).epsilon(0.002));
  CHECK(ground_of_material(map, "Roof") ==
        doctest::Approx(ground_of_material(map, "Floor") + 49).epsilon(0.002));
  const auto is_one_tile = [](const compiler::Area& area) {
    return area.objects == std::vector<std::string>{"250"};
  };
  CHECK(std::abs(ground_size(map, is_one_tile) - 0.0625) < 0.005);
}

TEST_CASE("a blocked area stops all agents but one that opens it, and they keep their radius") {
  Scene scene;
  add_box(scene, {8, -0.5, 0}, {12, 0, 8}, {"Water", {"Pond"}});
  add_box(scene, {0, -1, 0}, {20, 0, 10}, {"Grass"});
  BuildOptions options = baking();
  options.import.rules = {{"material:Water"}};
  options.agents = {{"person", 0.3}, {"duck", 0.3, {{"object:Pond", compiler::kPlain}}}};
  const compiler::Source source = bake(scene, options);
  CHECK(Walker(source, options, 0).cost(kWest, kEast) > 2 * std::hypot(6, 3.2) + 4);
  CHECK(Walker(source, options, 0).reaches(kWest, kEast));
  CHECK(Walker(source, options, 1).cost(kWest, kEast) == doctest::Approx(16));

  add_box(scene, {7, 0.1, 4}, {13, 0.2, 6}, {"Plank"});
  CHECK(Walker(scene, options).cost(kWest, kEast) == doctest::Approx(16));
}

TEST_CASE("a scene that cannot be baked is refused with the cause and the flag to change") {
  CHECK_SAYS(bake_error({}), "the scene is empty");
  Scene upside_down;
  upside_down.vertices = {{0, 0, 0}, {9, 0, 0}, {0, 0, 9}};
  upside_down.corners = {0, 1, 2};
  upside_down.faces = {{0}};
  CHECK_SAYS(bake_error(upside_down), "flip the floors' normals, or change --up or --slope");
  upside_down.corners[2] = 3;
  CHECK_SAYS(bake_error(upside_down), "must exist");

  CHECK_SAYS(bake_error(yard(), baking({.radius = 6})), "no walkable ground with room");
  CHECK_SAYS(bake_error(yard(), baking({.climb = 2})), "--climb is 2");
  CHECK_SAYS(bake_error(yard(), baking({.voxel = {{1e-4, 1e-4}}})), "try --voxel 0.1,0.05");
  CHECK_SAYS(bake_error(yard(), baking({.radius = 0, .voxel = {{1e-4, 0.1}}})),
             "too long to bake; give --voxel");

  Scene tall = yard();
  add_box(tall, {0, 900, 0}, {20, 901, 10}, {"", {"Cloud"}});
  CHECK_SAYS(bake_error(tall), "give --voxel a larger height");
  BuildOptions options = baking();
  options.import.excluded = {"Clod"};
  CHECK_SAYS(bake_error(tall, options), "--exclude Clod picks no face; the objects are");
  options.import.excluded = {"Cloud"};
  CHECK(bake_error(tall, options).empty());
}

}  // namespace
}  // namespace pf::test
