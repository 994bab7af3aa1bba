#include "compiler/import/level/tiled/inflate.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <memory>
#include <new>

#include "compiler/import/text_reader.hpp"

namespace pf::compiler::tiled {
namespace {

[[noreturn]] void fail_damaged(const Node& data, const char* cause) {
  data.fail(fmt::format("the layer's compressed data is damaged: {}; save the map again",
                        cause != nullptr ? cause : "it is cut short"));
}

ReadBytes stored_reader(std::string bytes) {
  return [bytes = std::move(bytes), done = size_t{0}](std::span<std::byte> out) mutable {
    const size_t count = bytes.copy(reinterpret_cast<char*>(out.data()), out.size(), done);
    done += count;
    return count;
  };
}

ReadBytes zlib_reader(const Node& data, std::string bytes) {
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  const std::shared_ptr<z_stream> stream(new z_stream{}, [](z_stream* ended) {
    inflateEnd(ended);
    delete ended;
  });
  if (inflateInit2(stream.get(), kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  return [&data, stream, bytes = std::move(bytes)](std::span<std::byte> out) mutable {
    stream->next_in = reinterpret_cast<Bytef*>(bytes.data()) + stream->total_in;
    stream->avail_in = static_cast<uInt>(bytes.size() - stream->total_in);
    stream->next_out = reinterpret_cast<Bytef*>(out.data());
    stream->avail_out = static_cast<uInt>(out.size());
    const int status = inflate(stream.get(), Z_NO_FLUSH);
    if (status != Z_STREAM_END && (status != Z_OK || stream->avail_out != 0)) {
      fail_damaged(data, stream->msg);
    }
    return out.size() - stream->avail_out;
  };
}

ReadBytes zstd_reader(const Node& data, std::string bytes) {
  const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  return [&data, context, bytes = std::move(bytes), done = size_t{0},
          has_ended = false](std::span<std::byte> out) mutable {
    if (has_ended) return size_t{0};
    ZSTD_inBuffer input{bytes.data(), bytes.size(), done};
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    const size_t status = ZSTD_decompressStream(context.get(), &output, &input);
    if (ZSTD_isError(status) != 0) fail_damaged(data, ZSTD_getErrorName(status));
    has_ended = status == 0;
    if (!has_ended && output.pos < output.size) fail_damaged(data, nullptr);
    done = input.pos;
    return output.pos;
  };
}

}  // namespace

ReadBytes inflater(const Node& data, const std::string& compression, std::string bytes) {
  if (compression.empty()) return stored_reader(std::move(bytes));
  if (compression == "zlib" || compression == "gzip") return zlib_reader(data, std::move(bytes));
  if (compression == "zstd") return zstd_reader(data, std::move(bytes));
  data.fail(
      fmt::format("compression {} is not supported; use zlib, gzip or zstd", excerpt(compression)));
}

}  // namespace pf::compiler::tiled
