#include "runtime/core/hpa/cluster_tree.hpp"

#include <cstring>

namespace pf::rt {
namespace {

template <class T>
T* writable(const T* values) {
  return const_cast<T*>(values);
}

// Fills the arrays of a new cluster from those of its halves. Each `encode` may write past its row,
// so the arrays are filled in the order in which they lie in memory, or through `codes`.
class Join {
 public:
  Join(const Cluster& whole, const std::array<Cluster, 2>& halves, PlanCost* costs, CostCode* codes)
      : whole_(whole),
        halves_(halves),
        cut_(whole.cut),
        count_(whole.count),
        along_(costs),
        from_(along_ + cut_ * padded(cut_)),
        row_(from_ + cut_),
        codes_(codes) {}

  static size_t costs_needed(size_t count, size_t cut) {
    return cut * (padded(cut) + 1) + padded(count);
  }
  static size_t codes_needed(size_t count, size_t cut) { return (cut + 1) * count + kRowSlack; }

  void run() {
    merge_entrances();
    close_cut();
    reach_border(kForward);
    if (whole_.directed) reach_border(kBackward);
    cross();
  }

 private:
  void merge_entrances() {
    std::array next{cut_, cut_};
    for (size_t at = 0; at < count_; ++at) {
      const size_t half = next[0] == halves_[0].count ||
                          (next[1] < halves_[1].count &&
                           halves_[1].entrances[next[1]] < halves_[0].entrances[next[0]]);
      writable(whole_.entrances)[at] = halves_[half].entrances[next[half]];
      writable(whole_.sources)[at] = static_cast<uint16_t>(2 * next[half]++ + half);
    }
  }

  void close_cut() {
    const size_t pitch = padded(cut_);
    std::fill_n(along_, cut_ * pitch, kNoWay);
    for (size_t from = 0; from < cut_; ++from) {
      for (size_t to = 0; to < (whole_.directed ? cut_ : from + 1); ++to) {
        const PlanCost cost =
            decoded(std::min(halves_[0].code(from, to), halves_[1].code(from, to)));
        along_[from * pitch + to] = cost;
        if (!whole_.directed) along_[to * pitch + from] = cost;
      }
    }
    math_.close(along_, cut_);
    for (size_t from = 0; from < cut_; ++from)
      math_.encode(along_ + from * pitch, cut_, writable(whole_.along) + from * cut_);
  }

  void reach_border(Side side) {
    // First the costs between the cut and the border that stay in one half.
    for (size_t at = 0; at < count_; ++at) {
      const Cluster& half = halves_[whole_.half_of(at)];
      const size_t place = whole_.place_in_half(at);
      const bool by_column = half.directed && side == kForward;
      const CostCode* first = half.inside + (by_column ? place : half.row_start(place));
      const size_t stride = by_column ? half.count : 1;
      for (size_t on_cut = 0; on_cut < cut_; ++on_cut)
        codes_[on_cut * count_ + at] = first[on_cut * stride];
    }
    const size_t pitch = padded(cut_);
    for (size_t on_cut = 0; on_cut < cut_; ++on_cut) {
      for (size_t other = 0; other < cut_ && side == kBackward; ++other)
        from_[other] = along_[other * pitch + on_cut];
      multiply(side == kForward ? along_ + on_cut * pitch : from_, codes_, count_,
               writable(whole_.border[side]) + on_cut * count_);
    }
  }

  void cross() {
    // Where each half's entrances lie in the whole.
    std::array<CostCode*, 2> places{codes_, codes_ + halves_[0].count - cut_};
    for (size_t at = 0; at < count_; ++at)
      places[whole_.half_of(at)][whole_.place_in_half(at) - cut_] = static_cast<uint16_t>(at);
    CostCode* const row = codes_ + count_;

    for (size_t at = 0; at < count_; ++at) {
      const Cluster& half = halves_[whole_.half_of(at)];
      const uint16_t* place_of = places[whole_.half_of(at)];
      const size_t place = whole_.place_in_half(at);
      const CostCode* own = half.inside + half.row_start(place);
      for (size_t on_cut = 0; on_cut < cut_; ++on_cut) from_[on_cut] = decoded(own[on_cut]);
      multiply(from_, whole_.border[kForward], whole_.row_length(at), row);
      const size_t own_length = half.row_length(place);
      for (size_t other = cut_; other < own_length; ++other)
        row[place_of[other - cut_]] = std::min(row[place_of[other - cut_]], own[other]);
      for (size_t other = own_length; other < half.count && !whole_.triangular; ++other)
        row[place_of[other - cut_]] =
            std::min(row[place_of[other - cut_]], half.code(place, other));
      std::copy_n(row, whole_.row_length(at), writable(whole_.inside) + whole_.row_start(at));
    }
  }

  void multiply(const PlanCost* from, const CostCode* matrix, size_t columns, CostCode* out) {
    std::fill_n(row_, padded(columns), kNoWay);
    math_.product(from, cut_, matrix, count_, columns, row_);
    math_.encode(row_, columns, out);
  }

  const MinPlus& math_ = min_plus();
  const Cluster& whole_;
  const std::array<Cluster, 2>& halves_;
  size_t cut_;
  size_t count_;
  PlanCost* along_;
  PlanCost* from_;
  PlanCost* row_;
  CostCode* codes_;
};

}  // namespace

ClusterTree::~ClusterTree() {
  keep();
  for (const Node& node : nodes_) release(node.block);
}

void ClusterTree::swap(ClusterTree& other) noexcept {
  std::swap(allocator_, other.allocator_);
  std::swap(depth_, other.depth_);
  std::swap(nodes_, other.nodes_);
  std::swap(journal_, other.journal_);
  std::swap(queue_, other.queue_);
  std::swap(costs_, other.costs_);
  std::swap(codes_, other.codes_);
}

bool ClusterTree::allocate(const pf_allocator& allocator, size_t leaf_count) {
  allocator_ = allocator;
  journal_ = GrowingList<Replaced>(allocator);
  costs_ = GrowingList<PlanCost>(allocator);
  codes_ = GrowingList<CostCode>(allocator);
  return nodes_.allocate(allocator, 2 * leaf_count) && queue_.allocate(allocator, leaf_count);
}

ClusterId ClusterTree::add(ClusterId parent, uint32_t leaf_number) {
  const auto id = static_cast<ClusterId>(nodes_.size());
  Node node{.parent = parent, .top = id, .second = leaf_number};
  if (parent != kNoCluster) {
    node.top = nodes_[parent].top;
    node.depth = nodes_[parent].depth + 1;
    nodes_[parent].is_leaf = false;
    nodes_[parent].second = id;
  }
  depth_ = std::max<uint32_t>(depth_, node.depth);
  nodes_.push(node);
  return id;
}

ClusterId ClusterTree::common_ancestor(ClusterId leaf, ClusterId other) const {
  if (nodes_[leaf].top != nodes_[other].top) return kNoCluster;
  // A cluster's descendants follow it.
  ClusterId common = std::max(leaf, other);
  while (common > std::min(leaf, other)) common = nodes_[common].parent;
  return common;
}

uint32_t ClusterTree::rank_between(ClusterId leaf, ClusterId other) const {
  const ClusterId common = common_ancestor(leaf, other);
  return common != kNoCluster ? kMostDepth - nodes_[common].depth
                              : kMostDepth + 1 + (nodes_[leaf].top ^ nodes_[other].top);
}

ClusterShape* ClusterTree::replace(ClusterId id, size_t count, size_t cut, bool directed) {
  if (count + cut > ClusterShape::kMostEntrances) return nullptr;
  // The search between top clusters reads whole rows.
  const ClusterShape shape{static_cast<uint32_t>(count), static_cast<uint32_t>(cut), directed,
                           !directed && nodes_[id].parent != kNoCluster};
  void* memory = allocate_bytes(allocator_, shape.bytes());
  if (memory == nullptr || !journal_.push({id, nodes_[id].block})) {
    release_bytes(allocator_, memory, shape.bytes());
    return nullptr;
  }
  // Vectors read past the last row, and what they find must not depend on the allocator.
  constexpr size_t kSlackBytes = kRowSlack * sizeof(CostCode);
  std::memset(static_cast<char*>(memory) + shape.bytes() - kSlackBytes, 0, kSlackBytes);
  return nodes_[id].block = new (memory) ClusterShape(shape);
}

void ClusterTree::queue_parent_if_changed(ClusterId id) {
  const ClusterId parent = nodes_[id].parent;
  if (parent == kNoCluster || nodes_[parent].queued) return;
  if (const ClusterShape* block = journal_[journal_.size() - 1].block; block != nullptr) {
    const Cluster before(block);
    const Cluster now = cluster(id);
    if (before.count == now.count && before.directed == now.directed &&
        std::equal(now.entrances, now.entrances + now.count, before.entrances) &&
        std::equal(now.inside, now.along, before.inside)) {
      return;
    }
  }
  nodes_[parent].queued = true;
  queue_.push(parent);
  std::push_heap(queue_.begin(), queue_.end());
}

bool ClusterTree::set_leaf(ClusterId leaf, std::span<const Entrance> entrances,
                           const CostCode* costs, bool directed) {
  if (replace(leaf, entrances.size(), 0, directed) == nullptr) return false;
  const Cluster made = cluster(leaf);
  std::ranges::copy(entrances, writable(made.entrances));
  for (size_t row = 0; row < made.count; ++row) {
    CostCode* const out = writable(made.inside) + made.row_start(row);
    for (size_t column = 0; column < made.row_length(row); ++column)
      out[column] =
          costs[directed || column <= row ? row * made.count + column : column * made.count + row];
  }
  queue_parent_if_changed(leaf);
  return true;
}

bool ClusterTree::join_halves(ClusterId id) {
  const std::array halves{cluster(half(id, 0)), cluster(half(id, 1))};
  size_t cut = 0;
  while (cut < halves[0].count && halves[0].entrances[cut].rank == kMostDepth - nodes_[id].depth)
    ++cut;
  const size_t count = halves[0].count + halves[1].count - 2 * cut;
  if (!costs_.resize(Join::costs_needed(count, cut)) ||
      !codes_.assign(Join::codes_needed(count, cut) + count, 0) ||
      replace(id, count, cut, halves[0].directed || halves[1].directed) == nullptr) {
    return false;
  }
  const Cluster whole = cluster(id);
  Join(whole, halves, costs_.data(), codes_.data()).run();
  queue_parent_if_changed(id);
  return true;
}

bool ClusterTree::repair() {
  while (!queue_.empty()) {
    std::pop_heap(queue_.begin(), queue_.end());
    const ClusterId id = queue_.pop();
    nodes_[id].queued = false;
    if (!join_halves(id)) return false;
  }
  return true;
}

void ClusterTree::release(ClusterShape* block) const {
  if (block != nullptr) release_bytes(allocator_, block, block->bytes());
}

void ClusterTree::keep() {
  for (const Replaced& replaced : journal_) release(replaced.block);
  // The first build replaces every cluster, and no commit is likely to need as much room.
  if (journal_.size() >= nodes_.size()) journal_ = GrowingList<Replaced>(allocator_);
  journal_.clear();
}

void ClusterTree::undo() {
  for (size_t at = journal_.size(); at-- > 0;)
    std::swap(nodes_[journal_[at].id].block, journal_[at].block);
  while (!queue_.empty()) nodes_[queue_.pop()].queued = false;
  keep();
}

size_t ClusterTree::bytes() const {
  size_t total = nodes_.capacity() * sizeof(Node);
  for (const Node& node : nodes_) total += node.block->bytes();
  return total;
}

}  // namespace pf::rt
