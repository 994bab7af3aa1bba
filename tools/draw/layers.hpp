#pragma once

#include "tools/draw/draw_map.hpp"
#include "tools/draw/panel.hpp"

namespace pf::compiler {

// Layers that show the map itself.
void draw_terrain(Panel& panel, const DrawOptions& options);
void draw_islands(Panel& panel, const DrawOptions& options);
void draw_faces(Panel& panel, const DrawOptions& options);
void draw_links(Panel& panel);
void draw_barriers(Panel& panel);

// Layers that show its indexes.
void draw_corners(Panel& panel, const DrawOptions& options);
void draw_rank(Panel& panel, const DrawOptions& options);
void draw_labels(Panel& panel, const DrawOptions& options);
void draw_hpa(Panel& panel, const DrawOptions& options);

// Layers that show a query.
void draw_flow(Panel& panel, const DrawOptions& options);
void draw_visited(Panel& panel, const DrawOptions& options);
void draw_path(Panel& panel, const DrawOptions& options);

/// Throws, with what the layer needs, unless it is `met`.
void require(bool met, Layer layer, std::string_view need);

}  // namespace pf::compiler
