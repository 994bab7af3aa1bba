#include "runtime/grid/hpa/grid_clusters.hpp"

namespace pf::rt {
namespace {

// The most blocks on a side of a top cluster. Repairing one takes the cube of its side.
int32_t top_side_for(const BlockLayout& layout, const HpaOptions& options, size_t link_count) {
  constexpr int32_t kStride = kBlockSide - 1;
  const int32_t first_level = std::max((options.cluster_size + kStride / 2) / kStride, 1);
  if (options.levels != 0) return first_level << (options.levels - 1);
  // A cluster at the edge of the map has no entrances there, so a small map can be one.
  constexpr int32_t kWholeMap = 40;
  constexpr int32_t kUsualSide = 24;
  constexpr size_t kMostLinks = 256;
  int32_t side = std::max(layout.columns(), layout.rows()) <= kWholeMap ? kWholeMap : kUsualSide;
  const auto blocks_in = [&] {
    return static_cast<size_t>(std::min(side, layout.columns()) * std::min(side, layout.rows()));
  };
  while (side > 1 && link_count * blocks_in() > kMostLinks * layout.count()) side /= 2;
  return std::max(side, first_level);
}

// How many columns and rows of top clusters there are.
Cell count_tops(const BlockLayout& layout, int32_t top_side) {
  return {(layout.columns() + top_side - 1) / top_side, (layout.rows() + top_side - 1) / top_side};
}

}  // namespace

bool GridClusters::create(const GridView& grid, const HpaOptions& options) {
  const int32_t side = options.cluster_size == 0 ? kBlockSide : options.cluster_size;
  const BlockLayout blocks(grid.width(), grid.height(), std::min(side, kBlockSide) - 1);
  options_ = options;
  codes_ = GrowingList<CostCode>(allocator);
  if (!search_.allocate(allocator, grid, blocks, {.lines = 0, .fields = 1}) ||
      !stages_.allocate(allocator, blocks.count(), Stage::kIdle) ||
      !queue_.allocate(allocator, blocks.count()) ||
      !entrances_.allocate(allocator, kBorders.size() * kBlockSide + most_links(grid))) {
    return false;
  }
  if (!repair()) return false;
  keep();
  return true;
}

GridClusters::Shape GridClusters::shape_now() const {
  const GridView& grid = search_.grid();
  const size_t links = grid.links.empty() ? 0 : grid.link_index->count();
  return {top_side_for(layout(), options_, links), links > 0 || grid.has_one_way_steps};
}

void GridClusters::swap_with_replaced() {
  tree_.swap(replaced_->tree);
  std::swap(leaves_, replaced_->leaves);
  std::swap(shape_, replaced_->shape);
}

bool GridClusters::replace_tree(Shape shape) {
  const BlockLayout& blocks = layout();
  replaced_.emplace().shape = shape;
  swap_with_replaced();
  if (!tree_.allocate(allocator, blocks.count()) || !leaves_.allocate(allocator, blocks.count())) {
    return false;
  }
  const Cell tops = count_tops(blocks, shape.top_side);
  Rectangle::of_size(tops.x, tops.y).for_each([&](Cell top) {
    split(kNoCluster,
          {top.x * blocks.columns() / tops.x, top.y * blocks.rows() / tops.y,
           (top.x + 1) * blocks.columns() / tops.x - 1, (top.y + 1) * blocks.rows() / tops.y - 1});
  });
  for (BlockId block = 0; block < blocks.count(); ++block) queue(block);
  return true;
}

void GridClusters::split(ClusterId parent, const Rectangle& places) {
  const BlockId block = layout().at(places.left, places.top);
  const ClusterId id = leaves_[block] = tree_.add(parent, block);
  if (places.area() == 1) return;
  Rectangle first = places;
  Rectangle second = places;
  if (places.width() >= places.height()) {
    second.left += places.width() / 2;
    first.right = second.left - 1;
  } else {
    second.top += places.height() / 2;
    first.bottom = second.top - 1;
  }
  split(id, first);
  split(id, second);
}

// These hold for every shape that adding links may give the tree.
Planner::Limits GridClusters::limits() const {
  const BlockLayout& blocks = layout();
  const size_t links = most_links(search_.grid());
  const auto line = static_cast<size_t>(blocks.stride()) + 1;
  const int32_t widest = top_side_for(blocks, options_, 0);
  const auto columns = static_cast<size_t>(std::min(widest, blocks.columns()));
  const auto rows = static_cast<size_t>(std::min(widest, blocks.rows()));
  const Cell tops = count_tops(blocks, top_side_for(blocks, options_, links));
  const auto top_lines = static_cast<size_t>(tops.x - 1) * blocks.rows() +
                         static_cast<size_t>(tops.y - 1) * blocks.columns();
  return {.in_cluster = 2 * (columns + rows) * line + links,
          .on_top = top_lines * line + links,
          .hops = 2 * line * blocks.count() + links + 1,
          .clusters = 2 * size_t{blocks.count()},
          .tops = Rectangle::of_size(tops.x, tops.y).area(),
          .depth = static_cast<size_t>(std::bit_width(columns - 1)) + std::bit_width(rows - 1)};
}

void GridClusters::queue(BlockId block) {
  if (stages_[block] != Stage::kIdle) return;
  stages_[block] = Stage::kQueued;
  queue_.push(block);
}

void GridClusters::touch(Cell cell) {
  layout().holders(cell).for_each([&](Cell place) { queue(layout().at(place.x, place.y)); });
  // Whether a link can be taken rests on both its ends.
  const std::span<const GridLink> links = search_.grid().links;
  for (const Side side : {kForward, kBackward}) {
    search_.links().for_each_leaving(layout().home(cell), side, [&](uint32_t link) {
      if (same_cell(end_of(links[link], side), cell))
        queue(layout().home(end_of(links[link], opposite(side))));
    });
  }
}

void GridClusters::list_entrances(BlockId block) {
  const GridView& grid = search_.grid();
  const Rectangle cells = layout().cells(block);
  entrances_.clear();
  for (const Direction border : kBorders) {
    const BlockId beyond = layout().beyond(block, cells, border);
    if (beyond == kNoBlock) continue;
    const uint32_t rank = tree_.rank_between(leaves_[block], leaves_[beyond]);
    if (stages_[beyond] == Stage::kBuilt) {
      const Cluster built = tree_.cluster(leaves_[beyond]);
      for (const Entrance entrance : std::span(built.entrances, built.count)) {
        if (entrance.rank == rank && !EntranceId{entrance.id}.is_link()) entrances_.push(entrance);
      }
      continue;
    }
    const Rectangle other = layout().cells(beyond);
    const Rectangle line = border_of(cells, border);
    const bool is_row = step_of(border).x == 0;
    for (uint32_t bits = beyond > block ? choose_entrances(grid, cells, other)
                                        : choose_entrances(grid, other, cells);
         bits != 0; bits &= bits - 1) {
      const int32_t at = std::countr_zero(bits);
      const Cell cell{line.left + (is_row ? at : 0), line.top + (is_row ? 0 : at)};
      entrances_.push(
          {rank, EntranceId::of_cell(cell, (is_row ? 2 : 0) + (at == 0 ? 1 : 0)).value});
    }
  }
  // A link is listed whether or not it can be taken, so switching it changes only costs.
  for (const Side side : {kForward, kBackward}) {
    search_.links().for_each_leaving(block, side, [&](uint32_t index) {
      const BlockId beyond = layout().home(end_of(grid.links[index], opposite(side)));
      if (beyond == block) return;
      entrances_.push(
          {tree_.rank_between(leaves_[block], leaves_[beyond]), EntranceId::of_link(index).value});
    });
  }
  std::ranges::sort(entrances_);
}

// An entrance that came or went is in the neighbour's list too.
void GridClusters::queue_neighbours_that_differ(BlockId block) {
  if (tree_.node(leaves_[block]).block == nullptr) return;
  const Cluster leaf = tree_.cluster(leaves_[block]);
  const std::array<std::span<const Entrance>, 2> lists{entrances_, {leaf.entrances, leaf.count}};
  for (size_t list = 0; list < lists.size(); ++list) {
    for (const Entrance entrance : lists[list]) {
      // Both ends of a link that came or went have been touched.
      if (!EntranceId{entrance.id}.is_link() &&
          !std::ranges::binary_search(lists[1 - list], entrance))
        touch(EntranceId{entrance.id}.cell(search_.grid()));
    }
  }
}

PlanCost GridClusters::cost_at(const BlockSearch& search, BlockId block, const BlockField& field,
                               EntranceId entrance) {
  const GridView& grid = search.grid();
  const Rectangle cells = search.layout().cells(block);
  if (!entrance.is_link())
    return in_tree_units(grid, field.at(BlockField::index(cells, entrance.cell(grid))));
  const GridLink& link = entrance.link(grid);
  const Cell end = end_of(link, search.side());
  if (search.layout().home(end) != block || !is_usable(grid, link)) return kNoWay;
  return in_tree_units(
      grid, field.at(BlockField::index(cells, end)) + (search.side() == kForward ? link.cost : 0));
}

bool GridClusters::build_leaf(BlockId block) {
  list_entrances(block);
  stages_[block] = Stage::kBuilt;
  queue_neighbours_that_differ(block);
  const GridView& grid = search_.grid();
  const size_t count = entrances_.size();
  if (!codes_.assign(count * count, kNoWayCode)) return false;
  bool loaded = false;
  for (size_t from = 0; from < count; ++from) {
    codes_[from * count + from] = 0;
    const EntranceId entrance{entrances_[from].id};
    const Cell cell = entrance.cell(grid);
    if (entrance.is_link() ? layout().home(cell) != block || !grid.open.test(cell)
                           : from == 0 && !shape_.directed) {
      continue;
    }
    const BlockField& field =
        search_.settle_alone(block, kForward, cell, std::exchange(loaded, true));
    for (size_t to = 0; to < (shape_.directed ? count : from); ++to) {
      if (to == from) continue;
      const CostCode code = encoded(cost_at(search_, block, field, {entrances_[to].id}));
      codes_[from * count + to] = code;
    }
  }
  return tree_.set_leaf(leaves_[block], entrances_, codes_.data(), shape_.directed);
}

bool GridClusters::repair() {
  if (const Shape shape = shape_now(); shape != shape_ && !replace_tree(shape)) return false;
  // NOLINTNEXTLINE(modernize-loop-convert): it grows.
  for (size_t next = 0; next < queue_.size(); ++next) {
    if (!build_leaf(queue_[next])) return false;
  }
  while (!queue_.empty()) stages_[queue_.pop()] = Stage::kIdle;
  return tree_.repair();
}

void GridClusters::keep() {
  tree_.keep();
  replaced_.reset();
}

void GridClusters::undo() {
  while (!queue_.empty()) stages_[queue_.pop()] = Stage::kIdle;
  tree_.undo();
  if (replaced_) swap_with_replaced();
  replaced_.reset();
}

}  // namespace pf::rt
