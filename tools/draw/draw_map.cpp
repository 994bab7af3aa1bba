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
  for (size_t view = 0; view < options.views.size(); ++view) {
    Panel panel(map, *space, options.side);
    for (const Layer layer : options.views[view]) {
      if (layer != Layer::kMap) kDrawLayer[static_cast<size_t>(layer)](panel, options);
    }
    draw_links(panel);

    if (view > 0 && view % options.columns == 0) corner = {kMargin, picture.height + kMargin / 2};
    const double width = std::ceil(std::max(panel.size().x, kLeastPanelWidth));
    picture.add_text(corner,
                     shortened(title_of(options.views[view], options),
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
