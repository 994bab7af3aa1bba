#include "compiler/import/dimacs.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "compiler/import/limits.hpp"
#include "compiler/import/text_reader.hpp"

namespace pf::compiler {
namespace {

constexpr uint32_t kFirstNode = 1;

/// Moves to the next line that is not a comment.
bool next_record(TextReader& reader) {
  while (reader.next_line()) {
    const char letter = reader.peek_word().front();
    if (letter != 'c' && letter != 'C') return true;
    reader.rest();
  }
  return false;
}

void expect_auxiliary_header(TextReader& reader) {
  next_record(reader);
  for (const char* keyword : {"p", "aux", "sp"}) reader.expect(keyword);
}

/// Reads how many records follow, which cannot be more than the rest of the file has room for.
uint32_t read_count(TextReader& reader, std::string_view records, uint32_t most) {
  constexpr size_t kShortestRecord = std::string_view("\nq 1 1").size();
  const auto count = reader.integer(fmt::format("the number of {}", records), 0, most);
  reader.expect_line_end();
  // The header's own line end has been read.
  if (static_cast<size_t>(count) > (reader.bytes_left() + 1) / kShortestRecord) {
    reader.fail(
        fmt::format("the header promises {} {}, but only {} bytes follow; the file may be "
                    "cut short",
                    count, records, reader.bytes_left()));
  }
  return static_cast<uint32_t>(count);
}

/// Calls `read_fields` on each of the `count` lines that remain, all of which start with `tag`.
template <class ReadFields>
void read_records(TextReader& reader, std::string_view tag, uint32_t count,
                  ReadFields read_fields) {
  for (uint32_t done = 0; done < count; ++done) {
    if (!next_record(reader)) {
      reader.fail(fmt::format("the header promises {} \"{}\" lines, but the file ends after {}",
                              count, tag, done));
    }
    reader.expect(tag);
    read_fields();
    reader.expect_line_end();
  }
  if (next_record(reader)) {
    reader.fail(fmt::format("the header promises {} \"{}\" lines, but more follow", count, tag));
  }
}

uint32_t read_node(TextReader& reader, uint32_t node_count) {
  return static_cast<uint32_t>(reader.integer("a node", kFirstNode, node_count)) - kFirstNode;
}

uint32_t read_node_count(TextReader& reader) {
  reader.expect("p");
  reader.expect("sp");
  return static_cast<uint32_t>(reader.integer("the number of nodes", 1, kMaxNodes));
}

/// Refuses a graph past the limits without reading it, unless long comments hide its header.
void check_head(const std::filesystem::path& file, SourceFiles& sources) {
  constexpr size_t kLongestHeader = 100;
  TextReader head(file, sources.read_text(file, SourceFiles::kHeadBytes));
  if (!next_record(head) || head.bytes_left() < kLongestHeader) return;
  read_node_count(head);
  head.integer("the number of arcs", 0, kMaxArcs);
}

GraphMap read_graph(const std::filesystem::path& file, SourceFiles& sources) {
  check_head(file, sources);
  TextReader reader(file, sources.read_text(file));
  next_record(reader);
  GraphMap graph{.node_count = read_node_count(reader), .first_node = kFirstNode};
  const uint32_t arc_count = read_count(reader, "arcs", kMaxArcs);
  graph.arcs.reserve(arc_count);
  read_records(reader, "a", arc_count, [&] {
    const uint32_t from = read_node(reader, graph.node_count);
    const uint32_t to = read_node(reader, graph.node_count);
    const auto weight = static_cast<uint64_t>(reader.integer("a weight", 0, kMaxPathWeight));
    graph.arcs.push_back({from, to, weight});
  });
  return graph;
}

std::vector<GraphMap::Point> read_points(const std::filesystem::path& file, uint32_t node_count,
                                         SourceFiles& sources) {
  TextReader reader(file, sources.read_text(file));
  expect_auxiliary_header(reader);
  reader.expect("co");
  const uint32_t count = read_count(reader, "nodes", kMaxNodes);
  if (count != node_count) {
    reader.fail(fmt::format("it has {} nodes but the graph has {}; name the graph's own .co file",
                            count, node_count));
  }
  const auto coordinate = [&] {
    return static_cast<int32_t>(reader.integer("a coordinate", INT32_MIN, INT32_MAX));
  };
  std::vector<GraphMap::Point> points(count);
  std::vector<bool> placed(count);
  read_records(reader, "v", count, [&] {
    const uint32_t node = read_node(reader, count);
    if (placed[node]) reader.fail(fmt::format("node {} is listed twice", node + kFirstNode));
    placed[node] = true;
    points[node] = {coordinate(), coordinate()};
  });
  return points;
}

}  // namespace

GraphMap import_dimacs(const std::filesystem::path& file,
                       const std::optional<std::filesystem::path>& coordinates,
                       SourceFiles& sources) {
  GraphMap graph = read_graph(file, sources);
  if (coordinates) graph.points = read_points(*coordinates, graph.node_count, sources);
  return graph;
}

std::vector<Trip> import_dimacs_trips(const std::filesystem::path& file, SourceFiles& sources) {
  TextReader reader(file, sources.read_text(file));
  expect_auxiliary_header(reader);
  const bool counts_from_zero = reader.accept("p2p-zero");
  if (!counts_from_zero) reader.expect("p2p");
  // A node outside the graph is the query's to report, so that the other rows are still answered.
  const auto node = [&] {
    const int64_t number = reader.integer("a node", 0, INT32_MAX);
    return pf_position{.x = static_cast<double>(counts_from_zero ? number + kFirstNode : number)};
  };
  std::vector<Trip> trips;
  read_records(reader, "q", read_count(reader, "queries", UINT32_MAX),
               [&] { trips.push_back({node(), node()}); });
  return trips;
}

}  // namespace pf::compiler
