#include "compiler/import/level/tiled/tile_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/beast/core/detail/base64.hpp>
#include <boost/endian/conversion.hpp>
#include <charconv>

#include "compiler/import/level/tiled/elements.hpp"
#include "compiler/import/level/tiled/inflate.hpp"
#include "compiler/import/limits.hpp"
#include "compiler/import/text_reader.hpp"

namespace pf::compiler::tiled {
namespace {

/// Fills as much of a row as there is data for, and returns how many cells that was.
using ReadGids = std::function<size_t(std::span<uint32_t>)>;

bool is_space(char letter) { return static_cast<uint8_t>(letter) <= ' '; }

ReadGids number_reader(const Node& data) {
  return [unread = std::span(data.numbers)](std::span<uint32_t> gids) mutable {
    const size_t count = std::min(gids.size(), unread.size());
    std::copy_n(unread.begin(), count, gids.begin());
    unread = unread.subspan(count);
    return count;
  };
}

ReadGids csv_reader(const Node& data) {
  return [&data, next = data.value.data()](std::span<uint32_t> gids) mutable {
    const char* end = data.value.data() + data.value.size();
    for (size_t count = 0; count < gids.size(); ++count) {
      while (next != end && (*next == ',' || is_space(*next))) ++next;
      if (next == end) return count;
      const auto [after, error] = std::from_chars(next, end, gids[count]);
      if (error != std::errc()) data.fail(not_in_range("a tile", 0, UINT32_MAX, {next, end}));
      next = after;
    }
    return gids.size();
  };
}

std::string from_base64(const Node& data) {
  namespace base64 = boost::beast::detail::base64;
  std::string_view unread = data.value;
  std::string bytes(base64::decoded_size(unread.size() + 3), '\0');
  size_t size = 0;
  // The decoder stops at white space, which may stand between groups of four letters.
  while (true) {
    while (!unread.empty() && (is_space(unread[0]) || unread[0] == '=')) unread.remove_prefix(1);
    if (unread.empty()) break;
    const auto [written, read] = base64::decode(&bytes[size], &unread[0], unread.size());
    const bool is_whole =
        read % 4 == 0 || unread.find_first_not_of("= \t\r\n", read) == std::string_view::npos;
    unread.remove_prefix(read);
    if (read == 0 || !is_whole) data.fail("the layer's data is not base64 from " + excerpt(unread));
    size += written;
  }
  bytes.resize(size);
  return bytes;
}

ReadGids base64_reader(const Chunk& chunk) {
  return [read = inflater(*chunk.data, chunk.format->text("compression"),
                          from_base64(*chunk.data))](std::span<uint32_t> gids) {
    const size_t bytes = read(std::as_writable_bytes(gids));
    for (uint32_t& gid : gids) boost::endian::little_to_native_inplace(gid);
    return bytes / sizeof(uint32_t);
  };
}

ReadGids gid_reader(const Chunk& chunk) {
  const std::string encoding = chunk.format->text("encoding");
  if (encoding.empty() || !chunk.data->numbers.empty()) return number_reader(*chunk.data);
  if (encoding == "csv") return csv_reader(*chunk.data);
  if (encoding == "base64") return base64_reader(chunk);
  chunk.format->fail(fmt::format("encoding {} is not supported; save the map as CSV or Base64",
                                 excerpt(encoding)));
}

CellArea size_of(const Node& node) {
  return {.width = node.integer("width", 1, kMaxGridSide),
          .height = node.integer("height", 1, kMaxGridSide)};
}

}  // namespace

std::vector<Chunk> chunks_of(const Node& layer, bool is_infinite) {
  const bool is_xml = !layer.name.empty();
  const Node& format = is_xml ? layer.at("data") : layer;
  std::vector<Chunk> chunks;
  for (const Node* node : each(format, "chunk")) {
    CellArea area = size_of(*node);
    area.x = node->integer("x", -kMaxLevelCoordinate, kMaxLevelCoordinate);
    area.y = node->integer("y", -kMaxLevelCoordinate, kMaxLevelCoordinate);
    chunks.push_back({area, is_xml ? node : &node->at("data"), &format});
  }
  // An infinite map may also hold a layer in one piece, as the first version to have them wrote it.
  const Node* data = layer.find("data");
  const bool has_cells =
      data != nullptr && (!data->numbers.empty() || !std::ranges::all_of(data->value, is_space));
  if (chunks.empty() && (!is_infinite || has_cells)) {
    CellArea area = size_of(layer);
    area.x = static_cast<int32_t>(layer.real("startx"));
    area.y = static_cast<int32_t>(layer.real("starty"));
    chunks.push_back({area, &layer.at("data"), &format});
  }
  return chunks;
}

void read_rows(const Chunk& chunk,
               const std::function<void(int32_t y, std::span<const uint32_t> gids)>& take_row) {
  const CellArea& area = chunk.area;
  const ReadGids read = gid_reader(chunk);
  std::vector<uint32_t> gids(area.width);
  for (int32_t y = 0; y < area.height; ++y) {
    const size_t count = read(gids);
    if (count < gids.size()) {
      chunk.data->fail(fmt::format("the data holds {} tiles, too few for its size of {}x{}",
                                   y * gids.size() + count, area.width, area.height));
    }
    take_row(area.y + y, gids);
  }
  if (read(gids) != 0) {
    chunk.data->fail(
        fmt::format("the data holds more tiles than its size of {}x{}", area.width, area.height));
  }
}

}  // namespace pf::compiler::tiled
