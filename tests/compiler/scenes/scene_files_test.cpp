#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>

#include "compiler/geometry/convert.hpp"
#include "compiler/import/scene/faces.hpp"
#include "compiler/import/scene/scene_file.hpp"
#include "tests/compiler/scenes/scene_fixture.hpp"

namespace pf::test {
namespace {

using Names = std::vector<std::string>;
using Points = std::vector<compiler::Scene::Point>;

template <class Number>
std::string bytes_of(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

// A unit square that faces up, its triangles, and two places for instances.
std::string square_buffer() {
  return bytes_of<float>({0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1}) +
         bytes_of<uint16_t>({0, 1, 2, 2, 1, 3}) + bytes_of<float>({0, 0, 0, 1, 0, 0});
}

std::string square_gltf(std::string_view nodes = R"({"mesh":0})") {
  return fmt::format(R"({{"asset":{{"version":"2.0"}},"scenes":[{{"nodes":[0]}}],"nodes":[{}],
"meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1,"material":0}}]}}],
"materials":[{{"name":"Stone"}}],"images":[{{"uri":"missing.png"}}],
"accessors":[{{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}},
{{"bufferView":0,"byteOffset":48,"componentType":5123,"count":6,"type":"SCALAR"}},
{{"bufferView":0,"byteOffset":60,"componentType":5126,"count":2,"type":"VEC3"}}],
"bufferViews":[{{"buffer":0,"byteLength":84}}],
"buffers":[{{"uri":"a%20b.bin","byteLength":84}}]}}
)",
                     nodes);
}

std::string square_gltf_with(const std::string& old_text, const std::string& new_text) {
  return boost::replace_first_copy(square_gltf(), old_text, new_text);
}

std::string square_glb() {
  std::string json = square_gltf_with(R"("uri":"a%20b.bin",)", "");
  json.append(-json.size() % 4, ' ');
  const auto size = static_cast<uint32_t>(json.size());
  return "glTF" + bytes_of<uint32_t>({2, size + 28 + 84, size}) + "JSON" + json +
         bytes_of<uint32_t>({84, 0x4E4942}) + square_buffer();
}

struct SceneFolder : TempFolder {
  SceneFolder() { write("a b.bin", square_buffer()); }

  compiler::Scene scene(std::string_view text, const std::string& name = "a.gltf") const {
    compiler::SourceFiles files;
    return read_scene(write(name, text), files).scene;
  }
  std::string error(std::string_view text, const std::string& name = "a.gltf") const {
    return error_from([&] { scene(text, name); });
  }
};

bool all_face_up(const compiler::Scene& scene) {
  return std::ranges::all_of(
      scene.faces, [&](auto& face) { return normal_of(scene, corners_of(scene, face))[1] > 0; });
}

TEST_CASE("glTF nodes are scaled, turned and moved, and then placed by their parents") {
  const compiler::Scene scene = SceneFolder().scene(square_gltf(
      R"({"name":"Hall","matrix":[1,0,0,0,0,1,0,0,0,0,1,0,100,0,0,1],"children":[1]},
         {"name":"Floor","mesh":0,"scale":[2,1,-3],"rotation":[0,1,0,1],"translation":[0,5,0]},
         {"name":"In no scene","mesh":0})"));
  CHECK(scene.vertices == Points{{100, 5, 0}, {97, 5, 0}, {100, 5, -2}, {97, 5, -2}});
  CHECK(all_face_up(scene));
  CHECK(scene.areas[scene.faces[0].area] == compiler::Area{"Stone", {"Floor", "Hall"}});
}

TEST_CASE("strips, sparse accessors, morph targets and binary glTF are read") {
  const SceneFolder folder;
  const compiler::Scene plain = folder.scene(square_gltf());
  CHECK(folder.scene(square_glb(), "a.glb").vertices == plain.vertices);
  for (const std::string& text : as_people_save(square_gltf()))
    CHECK(folder.scene(text).corners == plain.corners);
  CHECK(folder.scene(square_gltf(R"({"mesh":0.0,"skin":null,"extras":{"mode":"a"}})")).corners ==
        plain.corners);
  CHECK(folder.scene(square_gltf_with(":48,", ":4.8e1,")).corners == plain.corners);
  CHECK(folder.scene(square_gltf_with(R"("indices":1)", R"("mode":5)")).corners == plain.corners);
  CHECK(folder.scene(square_gltf_with(R"("indices":1)", R"("mode":1)")).faces.empty());
  CHECK(folder
            .scene(square_gltf_with(R"("count":4)", R"("count":4,"sparse":{"count":1,
    "indices":{"bufferView":0,"byteOffset":50,"componentType":5123},
    "values":{"bufferView":0,"byteOffset":72}})"))
            .vertices[1] == Points{{1, 0, 0}}[0]);
  CHECK(folder
            .scene(square_gltf_with(R"("material":0}])",
                                    R"("targets":[{"POSITION":0}]}],"weights":[0.5])"))
            .vertices[3] == Points{{1.5, 0, 1.5}}[0]);
}

TEST_CASE("a glTF navmesh is read as one, with its instances, and its buffer is an input") {
  const SceneFolder folder;
  const auto file = folder.write(
      "a.gltf",
      square_gltf(
          R"({"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2}}}})"));
  const compiler::Source source = compiler::import_source(file, {});
  CHECK(source.files == std::vector{file, folder.path() / "a b.bin"});
  CHECK(Walker(source, {}).cost({0, 0.5, 0}, {2, 0.5, 0}) == doctest::Approx(2));
}

TEST_CASE("a damaged glTF is refused with the cause") {
  const SceneFolder folder;
  const std::string cases[][3] = {
      {R"("mesh":0)", R"("mesh":7)", "refers to mesh 7"},
      {R"("mesh":0)", R"("children":[0])", "node 0 is in the scene twice"},
      {R"("mesh":0)", R"("mesh":0,"scale":[1,1])", "wrong count of numbers"},
      {R"("mesh":0)", R"("mesh":0,"rotation":[0,0,0,0])", "has a vertex at"},
      {R"("mesh":0)", R"("mesh":0,"translation":[null,1,1])", "line 1 needs a number"},
      {R"("mesh":0)", R"("mesh":"0")", "line 1 needs a number"},
      {R"("indices":1)", R"("indices":1.5)", "line 2 needs a whole number"},
      {R"("count":4)", R"("count":40)", "holds less than is read"},
      {R"("count":4)", R"("count":3)", "a triangle has vertex 3"},
      {R"("count":4)", R"("count":4000000000)", "claims 4000000000"},
      {R"("attributes")", R"("attribute")", "'attributes'"},
      {R"("2.0")", R"("1.0")", "version"},
      {R"("images")", "images", "bad JSON on line 3"},
      {R"("missing.png")", std::string(100'000, '['), "nests over"},
      {"a%20b.bin", "gone.bin", "gone.bin: cannot read it"},
      {R"("scenes")", R"("extensionsRequired":["KHR_draco_mesh_compression"],"scenes")",
       "no mesh compression"}};
  for (const auto& change : cases) {
    CHECK_SAYS(folder.error(square_gltf_with(change[0], change[1])), change[2].c_str());
  }
  CHECK_SAYS(folder.error(square_gltf().substr(0, 90)), "cut short");
  const std::string glb = square_glb();
  for (size_t size = 4; size < glb.size(); size += 7)
    CHECK_SAYS(folder.error(glb.substr(0, size), "a.glb"), "cut short");
}

constexpr const char* kThreeSquares =
    "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nv 2 0 1\nv 2 0 0\nv 3 0 1\nv 3 0 0\n"
    "o West bank # a comment\nusemtl Material #1\nf 1 2 3 4\n"
    "o River\ng wet deep\nusemtl Material #2\nf 4 3 5 6\n"
    "o East\nusemtl Material #1\nf 6 5 7 8\n";

TEST_CASE("an .obj's objects, groups and materials reach the faces, and survive conversion") {
  const SceneFolder folder;
  const auto imported = [&](std::string_view text) {
    return std::get<compiler::MeshMap>(
        compiler::import_source(folder.write("a.obj", text), {}).maps[0]);
  };
  const compiler::MeshMap map = imported(kThreeSquares);
  CHECK(map.area_of(map.faces[0]) == compiler::Area{"Material #1", {"West bank"}});
  CHECK(map.area_of(map.faces[1]).objects == Names{"River", "wet deep", "wet", "deep"});
  CHECK(map.area_of(map.faces[2]).objects == Names{"East"});
  CHECK(ground_of_material(imported(obj_text(map)), "Material #1") == doctest::Approx(2));
  CHECK(all_face_up(folder.scene(obj_text(map), "b.obj")));
}

TEST_CASE("a navmesh's areas can be blocked, for all agents or for one") {
  const SceneFolder folder;
  const auto file = folder.write("a.obj", kThreeSquares);
  const auto crosses = [&](const compiler::BuildOptions& options, uint32_t agent = 0) {
    return Walker(import_source(file, options), options, agent).reaches({0.5, 0.5}, {2.5, 0.5});
  };
  for (const char* selector :
       {"material:Material #2", "object:deep", "object:R*", "not:material:*1"}) {
    CHECK_FALSE(crosses({.import = {.rules = {{selector}}}}));
  }
  const compiler::BuildOptions options{.agents = {{"cat", 0, {{"object:River"}}}, {"duck", 0}}};
  CHECK_FALSE(crosses(options, 0));
  CHECK(crosses(options, 1));
  CHECK_SAYS(error_from([&] { crosses({.import = {.rules = {{"material:Lava"}}}}); }),
             "picks no face; the materials are");
  CHECK_SAYS(error_from([&] { crosses({.import = {.rules = {{"layer:River"}}}}); }),
             "material:NAME or object:NAME");
}

}  // namespace
}  // namespace pf::test
