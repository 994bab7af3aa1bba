#include "tools/draw/chart.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/draw/legend.hpp"
#include "tools/draw/palette.hpp"
#include "tools/draw/text.hpp"

namespace pf::compiler {
namespace {

using Numbers = std::vector<std::optional<double>>;

constexpr int32_t kWidth = 540;
constexpr double kRow = 22;
constexpr double kTop = 34;
constexpr size_t kMostLabelLetters = 19;

/// Whole powers of ten around some values.
struct LogScale {
  int least = 0;
  int most = 1;

  explicit LogScale(Numbers values) {
    std::erase_if(values, [](std::optional<double> value) { return !(value > 0); });
    if (values.empty()) return;
    const auto [low, high] = std::ranges::minmax(values);
    least = static_cast<int>(std::ceil(std::log10(*low))) - 1;
    most = static_cast<int>(std::ceil(std::log10(*high)));
  }
  double share(double value) const { return (std::log10(value) - least) / (most - least); }
};

std::string power_name(int power) {
  if (power < 3 || power >= 12) return fmt::format("{:g}", std::pow(10, power));
  return fmt::format("{:g}{}", std::pow(10, power % 3), "kMG"[power / 3 - 1]);
}

Picture titled(std::string title) {
  std::ranges::replace(title, '_', ' ');
  Picture picture{kWidth};
  picture.add_text({0, 6}, title, kInk);
  return picture;
}

void add_centred(Picture& picture, RealPoint top, const std::string& text) {
  picture.add_text(top - RealPoint{text_width(text) / 2, 0}, text, kInk);
}

}  // namespace

Picture bar_chart(const Table& table, std::string_view label, std::string_view value) {
  constexpr double kLeft = (kMostLabelLetters + 1) * Picture::kLetterWidth;
  constexpr double kLength = kWidth - kLeft - 90;
  Picture picture = titled(fmt::format("{} (log scale)", value));
  const Numbers values = table.numbers(value);
  const LogScale scale(values);
  const auto bars =
      std::ranges::count_if(values, [](std::optional<double> one) { return one > 0; });
  const double bottom = kTop + kRow * static_cast<double>(bars);
  for (int power = scale.least; power <= scale.most; ++power) {
    const double x = kLeft + kLength * scale.share(std::pow(10, power));
    picture.add_line({x, kTop - 4}, {x, bottom}, 1, kFaintInk);
    add_centred(picture, {x, bottom + 6}, power_name(power));
  }
  double y = kTop;
  for (size_t row = 0; row < values.size(); ++row) {
    if (!(values[row] > 0)) continue;
    const double length = kLength * scale.share(*values[row]);
    picture.add_text({0, y + 2}, shortened(table.text(row, label), kMostLabelLetters), kInk);
    picture.add_box({kLeft, y}, {length, kRow - 6}, distinct(0));
    picture.add_text({kLeft + length + 6, y + 2}, short_number(*values[row]), kInk);
    y += kRow;
  }
  picture.height = static_cast<int32_t>(bottom + kRow + 6);
  return picture;
}

Picture scatter_chart(const Table& table, std::string_view series, std::string_view x,
                      std::string_view y) {
  constexpr RealPoint kOrigin{60, 290};
  constexpr RealPoint kSize{kWidth - 110, kOrigin.y - kTop};
  constexpr int kColumns = 4;
  Picture picture = titled(fmt::format("{} (log scale) by {}", y, x));
  const Numbers xs = table.numbers(x);
  const Numbers ys = table.numbers(y);
  const LogScale scale(ys);
  double widest = 1e-3;
  for (const std::optional<double> value : xs) widest = std::max(widest, value.value_or(0));
  const double unit = std::pow(10, std::floor(std::log10(widest / kColumns)));
  widest = std::ceil(widest / kColumns / unit) * unit * kColumns;

  for (int power = scale.least; power <= scale.most; ++power) {
    const RealPoint at = kOrigin - RealPoint{0, kSize.y * scale.share(std::pow(10, power))};
    picture.add_line(at, at + RealPoint{kSize.x, 0}, 1, kFaintInk);
    picture.add_text(at - RealPoint{text_width(power_name(power)) + 10, 6}, power_name(power),
                     kInk);
  }
  for (int column = 0; column <= kColumns; ++column) {
    add_centred(picture, kOrigin + RealPoint{kSize.x * column / kColumns, 10},
                short_number(widest * column / kColumns));
  }
  Legend legend;
  std::vector<std::string> names;
  for (size_t row = 0; row < xs.size(); ++row) {
    const std::string& name = table.text(row, series);
    const size_t number = std::ranges::find(names, name) - names.begin();
    if (number == names.size())
      legend.add(Legend::Mark::kDot, distinct(number), names.emplace_back(name));
    if (!xs[row] || !(ys[row] > 0)) continue;
    const RealPoint at = kOrigin + RealPoint{kSize.x * std::max(*xs[row], 0.0) / widest,
                                             -kSize.y * scale.share(*ys[row])};
    picture.add_line(at, at, 8, distinct(number));
  }
  picture.height = static_cast<int32_t>(legend.draw(picture, {0, kOrigin.y + 36}, kWidth));
  return picture;
}

}  // namespace pf::compiler
