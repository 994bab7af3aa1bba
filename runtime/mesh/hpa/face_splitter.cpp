#include "runtime/mesh/hpa/face_splitter.hpp"

#include <array>

#include "runtime/mesh/hpa/samples.hpp"

namespace pf::rt {

bool FaceSplitter::allocate(const pf_allocator& allocator, const MeshView& mesh) {
  mesh_ = &mesh;
  const uint32_t count = mesh.face_count();
  if (!faces_.allocate(allocator, count) || !roles_.allocate(allocator, count, kOutside) ||
      !is_first_.allocate(allocator, count) || !came_by_.allocate(allocator, count) ||
      !capacity_.allocate(allocator, mesh.edges.size()) ||
      !residual_.allocate(allocator, mesh.edges.size()) || !queue_.allocate(allocator, count)) {
    return false;
  }
  for (uint32_t face = 0; face < count; ++face)
    faces_[face] = {rounded(centre_of(mesh, face)), face};
  return true;
}

// Sends all that it can along the way by which the search came to this edge.
uint32_t FaceSplitter::push_through(uint32_t last_edge) {
  const auto for_each_edge = [&](auto visit) {
    for (uint32_t edge = last_edge; edge != kNoEdge; edge = came_by_[mesh_->edges[edge].face])
      visit(edge);
  };
  uint8_t flow = UINT8_MAX;
  for_each_edge([&](uint32_t edge) { flow = std::min(flow, residual_[edge]); });
  if (flow == 0) return 0;
  for_each_edge([&](uint32_t edge) {
    residual_[edge] -= flow;
    residual_[mesh_->edges[edge].twin] += flow;
  });
  return flow;
}

// One breadth-first search, which adds flow wherever it meets the sink, and returns how much.
uint32_t FaceSplitter::augment(std::span<const Face> faces) {
  queue_.clear();
  for (const Face& face : faces) {
    if (roles_[face.number] == kReached) roles_[face.number] = kFree;
    if (roles_[face.number] != kSource) continue;
    came_by_[face.number] = kNoEdge;
    queue_.push(face.number);
  }
  uint32_t flow = 0;
  for (size_t next = 0; next < queue_.size(); ++next) {
    const uint32_t face = queue_[next];
    for (uint32_t edge = mesh_->faces[face].first_edge; edge < mesh_->faces[face + 1].first_edge;
         ++edge) {
      if (residual_[edge] == 0) continue;
      const uint32_t beyond = mesh_->edges[edge].beyond;
      if (roles_[beyond] == kSink) flow += push_through(edge);
      if (roles_[beyond] != kFree) continue;
      roles_[beyond] = kReached;
      came_by_[beyond] = edge;
      queue_.push(beyond);
    }
  }
  return flow;
}

// If the cut is less than `to_beat`, `queue_` is left with the faces on the source's side.
uint32_t FaceSplitter::least_cut(std::span<Face> faces, MeshPoint direction, uint32_t to_beat) {
  const size_t fixed = (faces.size() + 2) / 3;
  const auto order = [&](const Face& face) {
    return std::pair(dot(face.centre, direction), face.number);
  };
  Face* const first = faces.data();
  Face* const end = first + faces.size();
  std::ranges::nth_element(first, first + fixed, end, {}, order);
  std::ranges::nth_element(first + fixed, end - fixed, end, {}, order);
  for (size_t at = 0; at < faces.size(); ++at) {
    const uint32_t face = faces[at].number;
    roles_[face] = at < fixed ? kSource : at < faces.size() - fixed ? kFree : kSink;
    for (uint32_t edge = mesh_->faces[face].first_edge; edge < mesh_->faces[face + 1].first_edge;
         ++edge)
      residual_[edge] = capacity_[edge];
  }
  uint32_t cut = 0;
  for (uint32_t more = 1; more != 0 && cut < to_beat; cut += more) more = augment(faces);
  return cut;
}

// Whatever order a standard library leaves the faces in, each flow has the same least cut nearest
// its source. So the halves are the same on every platform.
size_t FaceSplitter::split(std::span<Face> faces, double spacing) {
  constexpr std::array<MeshPoint, 4> kDirections{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
  for (const Face& face : faces) {
    for (uint32_t edge = mesh_->faces[face.number].first_edge;
         edge < mesh_->faces[face.number + 1].first_edge; ++edge) {
      capacity_[edge] = mesh_->edges[edge].twin == kNoEdge
                            ? 0
                            : static_cast<uint8_t>(EdgeSamples(*mesh_, edge, spacing).count);
    }
  }
  uint32_t least = UINT32_MAX;
  for (const MeshPoint direction : kDirections) {
    const uint32_t cut = least_cut(faces, direction, least);
    if (cut >= least) continue;
    least = cut;
    for (const Face& face : faces) is_first_[face.number] = false;
    for (const uint32_t face : queue_) is_first_[face] = true;
    if (cut == 0 || faces.size() == 2) break;
  }
  for (const Face& face : faces) roles_[face.number] = kOutside;
  return faces.size() - std::ranges::partition(faces, [&](const Face& face) {
                          return is_first_[face.number];
                        }).size();
}

}  // namespace pf::rt
