#pragma once

#include "tools/draw/picture.hpp"

namespace pf::compiler {

/// Says what a picture's colours mean.
class Legend {
 public:
  enum class Mark { kArea, kLine, kDot };

  void add(Mark mark, Color color, std::string text);
  /// The heat colours, from `least` to `most`.
  void add_scale(std::string_view text, double least, double most);

  /// Fills rows of this width, and returns where they end.
  double draw(Picture& picture, RealPoint corner, double width) const;

 private:
  struct Key {
    Mark mark;
    Color color;
    std::string text;
  };
  struct Scale {
    std::string before, after;
  };

  std::vector<Key> keys_;
  std::vector<Scale> scales_;
};

double text_width(std::string_view text);

}  // namespace pf::compiler
