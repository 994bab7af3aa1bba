#include "compiler/emit/container.hpp"

#include <tbb/parallel_for.h>
#include <zstd.h>

#include "runtime/base/checksum.hpp"
#include "runtime/format/format.hpp"

namespace pf::compiler {
namespace {

using Bytes = std::vector<uint8_t>;

// Frames of a fixed size compress in parallel, to the same bytes on any thread count.
constexpr size_t kFrameBytes = 1 << 20;
constexpr int kZstdLevel = 6;

// A skippable frame, which decoders pass over.
void pad_to(Bytes& stored, size_t size) {
  if (stored.size() >= size) return;
  const std::array<uint32_t, 2> header{ZSTD_MAGIC_SKIPPABLE_START,
                                       static_cast<uint32_t>(size - stored.size())};
  const size_t start = stored.size();
  stored.resize(size + sizeof header);
  std::memcpy(&stored[start], header.data(), sizeof header);
}

Bytes compressed(std::span<const uint8_t> bytes) {
  std::vector<Bytes> frames((bytes.size() + kFrameBytes - 1) / kFrameBytes);
  tbb::parallel_for(size_t{0}, frames.size(), [&](size_t index) {
    const auto rest = bytes.subspan(index * kFrameBytes);
    Bytes& frame = frames[index];
    frame.resize(ZSTD_compressBound(std::min(rest.size(), kFrameBytes)));
    const size_t size = ZSTD_compress(frame.data(), frame.size(), rest.data(),
                                      std::min(rest.size(), kFrameBytes), kZstdLevel);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    frame.resize(size);
  });
  Bytes stored;
  for (const Bytes& frame : frames) stored.insert(stored.end(), frame.begin(), frame.end());
  pad_to(stored, bytes.size() / rt::kMaxInflation + 1);
  return stored;
}

struct Payload {
  std::span<const uint8_t> bytes;
  Bytes frames;  // Empty if the section is left uncompressed.
  uint64_t checksum = 0;

  std::span<const uint8_t> stored() const { return frames.empty() ? bytes : frames; }
};

flatbuffers::DetachedBuffer write_directory(const Contents& contents,
                                            std::span<const Payload> payloads, uint64_t end) {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<schema::Agent>> agents;
  auto payload = payloads.begin();
  for (const AgentSections& agent : contents.agents) {
    std::vector<flatbuffers::Offset<schema::Section>> sections;
    for (const Section& section : agent.sections) {
      std::vector<flatbuffers::Offset<schema::Fact>> facts;
      facts.reserve(section.facts.size());
      for (const Fact& fact : section.facts) {
        facts.push_back(schema::CreateFactDirect(builder, fact.name.c_str(), fact.value));
      }
      const schema::Place place(rt::align_section(end), payload->stored().size(),
                                payload->bytes.size(), payload->checksum,
                                payload->frames.empty() ? 0 : 1);
      end = place.offset() + place.stored_size();
      sections.push_back(schema::CreateSectionDirect(builder, section.kind, &place, &facts));
      ++payload;
    }
    agents.push_back(schema::CreateAgentDirect(builder, agent.name.c_str(), agent.size, &sections));
  }
  const auto options = builder.CreateVectorOfStrings(contents.options);
  const auto agent_list = builder.CreateVector(agents);
  builder.Finish(
      schema::CreateDirectory(builder, contents.kind, contents.source_hash, options, agent_list));
  return builder.Release();
}

}  // namespace

std::vector<uint8_t> write_container(const Contents& contents, bool compress) {
  std::vector<Payload> payloads;
  for (const AgentSections& agent : contents.agents) {
    for (const Section& section : agent.sections) {
      payloads.push_back({{section.bytes.data(), section.bytes.size()}});
    }
  }
  tbb::parallel_for(size_t{0}, payloads.size(), [&](size_t index) {
    Payload& payload = payloads[index];
    payload.checksum = rt::checksum(payload.bytes.data(), payload.bytes.size());
    if (compress) payload.frames = compressed(payload.bytes);
  });

  // The directory's size does not depend on the offsets in it.
  const size_t directory_size = write_directory(contents, payloads, 0).size();
  const auto directory = write_directory(contents, payloads, sizeof(rt::Header) + directory_size);
  size_t file_size = sizeof(rt::Header) + directory_size;
  for (const Payload& payload : payloads)
    file_size = rt::align_section(file_size) + payload.stored().size();

  const rt::Header header{.directory_size = static_cast<uint32_t>(directory_size),
                          .file_size = file_size,
                          .directory_checksum = rt::checksum(directory.data(), directory_size)};
  Bytes file(file_size);
  std::memcpy(file.data(), &header, sizeof header);
  std::memcpy(&file[sizeof header], directory.data(), directory_size);
  size_t end = sizeof header + directory_size;
  for (const Payload& payload : payloads) {
    std::ranges::copy(payload.stored(), &file[rt::align_section(end)]);
    end = rt::align_section(end) + payload.stored().size();
  }
  return file;
}

}  // namespace pf::compiler
