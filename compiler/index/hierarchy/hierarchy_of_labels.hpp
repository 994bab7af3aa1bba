#pragma once

#include "compiler/index/hierarchy/contract.hpp"
#include "compiler/index/labels/hub_labels.hpp"

namespace pf::compiler {

/// The smallest hierarchy that has the labels' order. A visibility graph is too dense to contract
/// from the bottom: witness searches give up, and the shortcuts that they leave breed more.
Contraction hierarchy_of_labels(const HubLabels& labels);

}  // namespace pf::compiler
