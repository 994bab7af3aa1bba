#pragma once

#include "compiler/index/ch/contract.hpp"
#include "compiler/index/labels/hub_labels.hpp"

namespace pf::compiler {

/// The smallest contraction hierarchy whose ranks are the labels' order of hubs. This suits a
/// visibility graph, which is too dense to contract: its witness searches give up, and each
/// needless shortcut that they leave causes more.
Contraction ch_from_labels(const HubLabels& labels);

}  // namespace pf::compiler
