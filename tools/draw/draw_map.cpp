#include "tools/draw/draw_map.hpp"

#include <fmt/format.h>

#include "pf/compiler/error.hpp"
#include "tools/draw/layers.hpp"
#include "tools/draw/palette.hpp"
#include "tools/draw/text.hpp"

namespace pf::compiler {
namespace {

constexpr double kMargin = 14;
constexpr double kTitleHeight = 22;
// Room for the widest entry of a legend.
constexpr double kLeastPanelWidth = 360;

constexpr std::array<void (*)(Panel&, const DrawOptions&), 11> kDrawLayer{
    nullptr,    draw_terrain, draw_islands, draw_labels, draw_flow, draw_visited,
    draw_faces, draw_hpa,     draw_corners, draw_rank,   draw_path};

std::string title_of(const std::set<Layer>& view, const DrawOptions& options) {
  std::vector<std::string> names;
  for (const Layer layer : view) {
    if (layer != Layer::kMap) names.push_back(layer_names()[static_cast<size_t>(layer)]);
  }
  return fmt::format("{}{}{}", options.title, names.empty() ? "" : ": ", fmt::join(names, ", "));
}

std::string floor_title(const Panel& panel, uint32_t floor) {
  if (!panel.has_other_floors()) return {};
  const rt::MeshView& mesh = panel.map.mesh();
  double low = INFINITY;
  double high = -low;
  for (const rt::MeshEdge& edge : mesh.edges) {
    if (!panel.shows(edge.face)) continue;
    low = std::min(low, mesh.height_of(edge));
    high = std::max(high, mesh.height_of(edge));
  }
  return fmt::format(", floor {} ({:.3g} to {:.3g})", floor + 1, low, high);
}

}  // namespace

const std::vector<std::string>& layer_names() {
  static const std::vector<std::string> names{"map",     "terrain", "islands", "labels",
                                              "flow",    "visited", "mesh",    "hpa",
                                              "corners", "rank",    "path"};
  return names;
}

void require(bool met, Layer layer, std::string_view need) {
  if (!met)
    throw Error(fmt::format("--show {} {}", layer_names()[static_cast<size_t>(layer)], need));
}

std::set<Layer> usual_layers(const AgentMap& map) {
  if (map.kind() == PF_MESH) return {Layer::kMesh};
  return {map.kind() == PF_GRID && map.grid().terrain != nullptr ? Layer::kTerrain : Layer::kMap};
}

Picture draw_map(const AgentMap& map, const DrawOptions& options) {
  const std::unique_ptr<StateSpace> space = states_of(map);
  Picture picture;
  RealPoint corner{kMargin, kMargin};
  for (size_t place = 0; place < options.views.size() * options.floors.count; ++place) {
    const size_t view = place / options.floors.count;
    const auto floor = static_cast<uint32_t>(place % options.floors.count);
    Panel panel(map, *space, options.side, options.floors, floor);
    for (const Layer layer : options.views[view]) {
      if (layer != Layer::kMap) kDrawLayer[static_cast<size_t>(layer)](panel, options);
    }
    draw_barriers(panel);
    draw_links(panel);

    if (place > 0 && place % options.columns == 0) corner = {kMargin, picture.height + kMargin / 2};
    const double width = std::ceil(std::max(panel.size().x, kLeastPanelWidth));
    picture.add_text(corner,
                     shortened(title_of(options.views[view], options) + floor_title(panel, floor),
                               static_cast<size_t>(width) / Picture::kLetterWidth),
                     kInk);
    const RealPoint top_left = corner + RealPoint{0, kTitleHeight};
    panel.draw(picture, top_left);
    const double bottom =
        panel.legend.draw(picture, top_left + RealPoint{0, std::ceil(panel.size().y) + 10}, width);
    corner.x += width + kMargin;
    picture.width = std::max(picture.width, static_cast<int32_t>(corner.x));
    picture.height = std::max(picture.height, static_cast<int32_t>(bottom + kMargin / 2));
  }
  return picture;
}

}  // namespace pf::compiler
