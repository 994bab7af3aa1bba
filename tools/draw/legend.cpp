#include "tools/draw/legend.hpp"

#include <fmt/format.h>

#include <utility>

#include "tools/draw/palette.hpp"
#include "tools/draw/text.hpp"

namespace pf::compiler {
namespace {

constexpr double kRowHeight = 20;
constexpr double kMarkSide = Picture::kLetterHeight;
constexpr double kGap = 6;
constexpr int32_t kScaleSteps = 8;

void draw_mark(Picture& picture, RealPoint corner, Legend::Mark mark, Color color) {
  const RealPoint middle = corner + RealPoint{kMarkSide / 2, kMarkSide / 2};
  if (mark == Legend::Mark::kArea) {
    picture.add_box(corner, {kMarkSide, kMarkSide}, kFaintInk);
    picture.add_box(corner + RealPoint{1, 1}, {kMarkSide - 2, kMarkSide - 2}, color);
  } else if (mark == Legend::Mark::kLine) {
    picture.add_line(middle - RealPoint{5, 0}, middle + RealPoint{5, 0}, 3, color);
  } else {
    picture.add_line(middle, middle, 9, color);
  }
}

}  // namespace

double text_width(std::string_view text) {
  return static_cast<double>(letter_count(text)) * Picture::kLetterWidth;
}

void Legend::add(Mark mark, Color color, std::string text) {
  keys_.push_back({mark, color, std::move(text)});
}

void Legend::add_scale(std::string_view text, double least, double most) {
  scales_.push_back({fmt::format("{} {}", text, short_number(least)), short_number(most)});
}

double Legend::draw(Picture& picture, RealPoint corner, double width) const {
  RealPoint next = corner;
  const auto take = [&](double wanted) {
    if (next.x > corner.x && next.x + wanted > corner.x + width)
      next = {corner.x, next.y + kRowHeight};
    return std::exchange(next, next + RealPoint{wanted + 3 * kGap, 0});
  };
  for (const Key& key : keys_) {
    const RealPoint at = take(kMarkSide + kGap + text_width(key.text));
    draw_mark(picture, at, key.mark, key.color);
    picture.add_text(at + RealPoint{kMarkSide + kGap, 0}, key.text, kInk);
  }
  for (const Scale& scale : scales_) {
    RealPoint at =
        take(text_width(scale.before + scale.after) + kScaleSteps * kMarkSide + 2 * kGap);
    picture.add_text(at, scale.before, kInk);
    at.x += text_width(scale.before) + kGap;
    for (int32_t step = 0; step < kScaleSteps; ++step, at.x += kMarkSide)
      picture.add_box(at, {kMarkSide, kMarkSide}, heat(step / (kScaleSteps - 1.0)));
    picture.add_text(at + RealPoint{kGap, 0}, scale.after, kInk);
  }
  return next.y + kRowHeight;
}

}  // namespace pf::compiler
