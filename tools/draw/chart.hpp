// Times and sizes differ by orders of magnitude, so they are drawn on logarithmic scales, which
// leave out values that are missing or not above zero.
#pragma once

#include "tools/draw/picture.hpp"
#include "tools/draw/table.hpp"

namespace pf::compiler {

/// A bar for each row, named by its `label` column.
Picture bar_chart(const Table& table, std::string_view label, std::string_view value);

/// A dot for each row, coloured by its `series` column. The scale of `x` is linear.
Picture scatter_chart(const Table& table, std::string_view series, std::string_view x,
                      std::string_view y);

}  // namespace pf::compiler
