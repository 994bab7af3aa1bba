// glTF 2.0. Walks the default scene's tree of nodes, and copies each mesh to every place where a
// node or an instance puts it.
#include <numeric>

#include "compiler/import/limits.hpp"
#include "compiler/import/scene/faces.hpp"
#include "compiler/import/scene/gltf/model.hpp"
#include "compiler/import/scene/gltf/transform.hpp"
#include "compiler/import/scene/scene_file.hpp"
#include "compiler/import/text_reader.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

// A node that has a mesh.
struct Placement {
  const tinygltf::Node* node;
  const tinygltf::Mesh* mesh;
  Transform transform;
  std::vector<std::string> names;
};

// Points and lines bound no ground, and a primitive with no positions is not drawn.
bool has_triangles(const tinygltf::Primitive& primitive) {
  return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.attributes.contains("POSITION");
}

// The accessors of a node's EXT_mesh_gpu_instancing, for scale, rotation and translation.
std::array<int, 3> instance_accessors(const tinygltf::Node& node) {
  std::array<int, 3> accessors{-1, -1, -1};
  const auto found = node.extensions.find("EXT_mesh_gpu_instancing");
  if (found == node.extensions.end() || !found->second.Has("attributes")) return accessors;
  const tinygltf::Value& attributes = found->second.Get("attributes");
  for (size_t part = 0; part < 3; ++part) {
    const char* name = std::array{"SCALE", "ROTATION", "TRANSLATION"}[part];
    if (attributes.Has(name)) accessors[part] = attributes.Get(name).GetNumberAsInt();
  }
  return accessors;
}

class GltfReader {
 public:
  GltfReader(const std::filesystem::path& file, SourceFiles& files)
      : model_(file, files), result_{file}, visited_(model_->nodes.size()) {}

  SceneFile read() && {
    for (const int root : roots()) visit(root, {}, {}, 0);
    refuse_too_many();
    for (const Placement& placement : placements_) {
      const std::vector<Transform> copies = instances_of(placement);
      for (const tinygltf::Primitive& primitive : placement.mesh->primitives) {
        if (has_triangles(primitive)) add(primitive, placement, copies);
      }
    }
    if (skinned_count_ > 0) {
      result_.notes.push_back(
          fmt::format("left out the meshes that a skeleton moves, {} in all", skinned_count_));
    }
    return std::move(result_);
  }

 private:
  // A file with no scene is a list of nodes, of which those with no parent are the roots.
  std::vector<int> roots() const {
    if (!model_->scenes.empty()) {
      return model_.item(model_->scenes, std::max(model_->defaultScene, 0), "scene").nodes;
    }
    std::vector<int> roots(model_->nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (const tinygltf::Node& node : model_->nodes) {
      for (const int child : node.children) {
        model_.item(model_->nodes, child, "node");
        roots[child] = -1;
      }
    }
    std::erase(roots, -1);
    return roots;
  }

  Transform transform_of(const tinygltf::Node& node) const {
    const auto fits = [](const std::vector<double>& part, size_t size) {
      return part.empty() || part.size() == size;
    };
    if (!fits(node.matrix, 16) || !fits(node.scale, 3) || !fits(node.rotation, 4) ||
        !fits(node.translation, 3)) {
      model_.damaged(fmt::format("the transform of node {} has the wrong count of numbers",
                                 excerpt(node.name)));
    }
    return node.matrix.empty() ? Transform::of_parts(node.scale, node.rotation, node.translation)
                               : Transform::of_matrix(node.matrix);
  }

  void visit(int number, const Transform& parent, std::vector<std::string> names, uint32_t depth) {
    const tinygltf::Node& node = model_.item(model_->nodes, number, "node");
    if (visited_[number]) model_.damaged(fmt::format("node {} is in the scene twice", number));
    if (depth > kMaxNesting)
      model_.damaged(fmt::format("its nodes nest over {} deep", kMaxNesting));
    visited_[number] = true;
    const tinygltf::Mesh* mesh =
        node.mesh == -1 ? nullptr : &model_.item(model_->meshes, node.mesh, "mesh");
    const std::string& name = node.name.empty() && mesh != nullptr ? mesh->name : node.name;
    if (!name.empty()) names.insert(names.begin(), name);
    const Transform transform = parent * transform_of(node);
    if (mesh != nullptr && node.skin >= 0) {
      ++skinned_count_;
    } else if (mesh != nullptr) {
      placements_.push_back({&node, mesh, transform, names});
    }
    for (const int child : node.children) visit(child, transform, names, depth + 1);
  }

  size_t instance_count(const Placement& placement) const {
    const int accessor = std::ranges::max(instance_accessors(*placement.node));
    return accessor < 0 ? 1 : model_.count(accessor);
  }

  // A small file can place a large mesh very many times, so this counts before anything is copied.
  void refuse_too_many() const {
    double triangles = 0;
    for (const Placement& placement : placements_) {
      for (const tinygltf::Primitive& primitive : placement.mesh->primitives) {
        if (!has_triangles(primitive)) continue;
        const size_t vertices = model_.count(primitive.attributes.at("POSITION"));
        const size_t corners = primitive.indices < 0 ? vertices : model_.count(primitive.indices);
        const size_t own = primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners;
        triangles += static_cast<double>(std::max(own, vertices / 3) * instance_count(placement));
      }
    }
    if (triangles <= kMaxSceneFaces) return;
    throw InputError(result_.file,
                     fmt::format("it places {:.0f} triangles, and the limit is {}; export the "
                                 "level's collision shapes alone",
                                 triangles, kMaxSceneFaces));
  }

  std::vector<Transform> instances_of(const Placement& placement) const {
    constexpr std::array<size_t, 3> kWidths{3, 4, 3};
    const std::array<int, 3> accessors = instance_accessors(*placement.node);
    const size_t count = instance_count(placement);
    std::array<std::vector<double>, 3> parts;
    for (size_t part = 0; part < 3; ++part) {
      if (accessors[part] < 0) continue;
      if (model_.count(accessors[part]) != count) {
        model_.damaged("the lists of a node's instances differ in length");
      }
      parts[part] = model_.numbers(accessors[part], kWidths[part]);
    }
    std::vector<Transform> copies;
    for (size_t copy = 0; copy < count; ++copy) {
      const auto own = [&](size_t part) {
        const size_t width = parts[part].empty() ? 0 : kWidths[part];
        return std::span(parts[part]).subspan(copy * width, width);
      };
      copies.push_back(placement.transform * Transform::of_parts(own(0), own(1), own(2)));
    }
    return copies;
  }

  // With its morph targets at the weights that they have at rest.
  std::vector<double> positions_of(const tinygltf::Primitive& primitive,
                                   const Placement& placement) const {
    std::vector<double> positions = model_.numbers(primitive.attributes.at("POSITION"), 3);
    const std::vector<double>& weights =
        placement.node->weights.empty() ? placement.mesh->weights : placement.node->weights;
    for (size_t target = 0; target < std::min(weights.size(), primitive.targets.size()); ++target) {
      if (weights[target] == 0 || !primitive.targets[target].contains("POSITION")) continue;
      const std::vector<double> moves = model_.numbers(primitive.targets[target].at("POSITION"), 3);
      if (moves.size() != positions.size()) model_.damaged("a morph target does not fit its mesh");
      for (size_t i = 0; i < moves.size(); ++i) positions[i] += weights[target] * moves[i];
    }
    return positions;
  }

  std::vector<std::array<uint32_t, 3>> triangles_of(const tinygltf::Primitive& primitive,
                                                    size_t vertex_count) const {
    std::vector<uint32_t> order(primitive.indices < 0 ? vertex_count : 0);
    std::iota(order.begin(), order.end(), 0);
    if (primitive.indices >= 0) {
      for (const double index : model_.numbers(primitive.indices, 1)) {
        if (!(index >= 0 && index < static_cast<double>(vertex_count))) {
          model_.damaged(
              fmt::format("a triangle has vertex {}, of a mesh with {}", index, vertex_count));
        }
        order.push_back(static_cast<uint32_t>(index));
      }
    }
    std::vector<std::array<uint32_t, 3>> triangles;
    for (size_t last = 2; last < order.size(); ++last) {
      if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
        triangles.push_back({order[0], order[last - 1], order[last]});
      } else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
        triangles.push_back({order[last - 2 + last % 2], order[last - 1 - last % 2], order[last]});
      } else if (last % 3 == 2) {
        triangles.push_back({order[last - 2], order[last - 1], order[last]});
      }
    }
    return triangles;
  }

  void add_vertex(const Scene::Point& point, const Placement& placement) {
    if (!is_within_limits(point)) {
      model_.damaged(fmt::format("node {} has a vertex at {},{},{}", excerpt(placement.node->name),
                                 point[0], point[1], point[2]));
    }
    result_.scene.vertices.push_back(point);
  }

  void add(const tinygltf::Primitive& primitive, const Placement& placement,
           std::span<const Transform> copies) {
    const std::vector<double> positions = positions_of(primitive, placement);
    const auto triangles = triangles_of(primitive, positions.size() / 3);
    const uint32_t area = result_.area_number(
        {primitive.material < 0
             ? ""
             : model_.item(model_->materials, primitive.material, "material").name,
         placement.names});
    Scene& scene = result_.scene;
    for (const Transform& transform : copies) {
      const auto first = static_cast<uint32_t>(scene.vertices.size());
      for (size_t i = 0; i < positions.size(); i += 3) {
        add_vertex(transform.apply({positions[i], positions[i + 1], positions[i + 2]}), placement);
      }
      // A mirror turns a floor's corners the other way round, and it must still face up.
      const bool mirrors = transform.mirrors();
      for (const auto& [a, b, c] : triangles) {
        scene.faces.push_back({static_cast<uint32_t>(scene.corners.size()), 3, area});
        scene.corners.insert(scene.corners.end(),
                             {first + a, first + (mirrors ? c : b), first + (mirrors ? b : c)});
      }
    }
  }

  GltfModel model_;
  SceneFile result_;
  std::vector<bool> visited_;
  std::vector<Placement> placements_;
  size_t skinned_count_ = 0;
};

}  // namespace

SceneFile read_gltf(const std::filesystem::path& file, SourceFiles& files) {
  return GltfReader(file, files).read();
}

}  // namespace pf::compiler
