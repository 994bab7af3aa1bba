#include <fmt/core.h>
#include <png.h>

#include <array>
#include <bit>
#include <csetjmp>
#include <cstring>
#include <fstream>
#include <new>

#include "compiler/import/level/formats.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

/// Decodes a row at a time into the colours as stored: libpng's simpler API would apply gamma.
class PngDecoder {
 public:
  PngDecoder(const std::filesystem::path& file, SourceFiles& sources)
      : file_(file), stream_(sources.open(file)) {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  CellArea read_size() {
    if (info_ == nullptr) throw std::bad_alloc();
    guard([&] {
      png_set_read_fn(png_, this, on_read);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      // Text and colour profiles are compressed too, and nothing here needs them.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(png_, info_);
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    });
    return {.width = static_cast<int32_t>(png_get_image_width(png_, info_)),
            .height = static_cast<int32_t>(png_get_image_height(png_, info_))};
  }

  bool is_interlaced() const { return png_get_interlace_type(png_, info_) != PNG_INTERLACE_NONE; }

  void read_row(std::vector<uint32_t>& pixels) {
    // After the last row libpng inflates whatever is left, however much that is.
    constexpr size_t kMostBytesAPixel = 10;
    constexpr size_t kReadAheadBytes = 1 << 15;
    allowance_ = pixels.size() * kMostBytesAPixel + kReadAheadBytes;
    guard([&] { png_read_row(png_, reinterpret_cast<png_bytep>(pixels.data()), nullptr); });
  }

 private:
  /// libpng reports errors by a long jump, so `calls` must hold nothing that needs destroying.
  template <class Calls>
  void guard(Calls calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      throw InputError(file_, fmt::format("bad PNG: {}; export the image again", message_.data()));
    }
    calls();
  }

  static void on_error(png_structp png, const char* message) {
    auto& stored = static_cast<PngDecoder*>(png_get_error_ptr(png))->message_;
    std::strncpy(stored.data(), message, stored.size() - 1);
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, const char* /*message*/) {}

  static void on_read(png_structp png, png_bytep bytes, size_t count) {
    PngDecoder& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
    if (count > self.allowance_) png_error(png, "it holds more data than its size calls for");
    if (!self.stream_.read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count))) {
      png_error(png, "the file is cut short");
    }
    self.allowance_ -= count;
  }

  const std::filesystem::path& file_;
  std::ifstream stream_;
  size_t allowance_ = SIZE_MAX;
  std::array<char, 128> message_{};
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
  png_infop info_ = png_create_info_struct(png_);
};

Labels color_labels(uint32_t pixel) {
  const auto [red, green, blue, alpha] = std::bit_cast<std::array<uint8_t, 4>>(pixel);
  if (alpha == 0) return {{"color:transparent"}};
  const std::string color = fmt::format("color:#{:02x}{:02x}{:02x}", red, green, blue);
  return {{color}, {fmt::format("{}{:02x}", color, alpha), Role::kAlias}};
}

/// An interlaced image is seven smaller ones, each holding scattered pixels.
void read_passes(PngDecoder& decoder, const CellArea& area, CellSorter& sorter) {
  std::vector<uint32_t> pixels(area.width);
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
    const int32_t columns = PNG_PASS_COLS(area.width, pass);
    const int32_t rows = columns == 0 ? 0 : PNG_PASS_ROWS(area.height, pass);
    for (int32_t row = 0; row < rows; ++row) {
      decoder.read_row(pixels);
      for (int32_t column = 0; column < columns; ++column) {
        sorter.add_run(pixels[column],
                       {PNG_COL_FROM_PASS_COL(column, pass), PNG_ROW_FROM_PASS_ROW(row, pass), 1});
      }
    }
  }
}

void read_rows(PngDecoder& decoder, const CellArea& area, CellSorter& sorter) {
  std::vector<uint32_t> pixels(area.width);
  for (int32_t y = 0; y < area.height; ++y) {
    decoder.read_row(pixels);
    sorter.add_row(0, y, pixels);
  }
}

}  // namespace

Level read_png(const std::filesystem::path& file, SourceFiles& sources) {
  PngDecoder decoder(file, sources);
  Level level{.file = file};
  level.set_area(decoder.read_size());
  CellSorter sorter(level, [&](uint32_t pixel) { return &level.add_mark(color_labels(pixel)); });
  (decoder.is_interlaced() ? read_passes : read_rows)(decoder, level.area, sorter);
  return level;
}

}  // namespace pf::compiler
