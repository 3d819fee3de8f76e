#pragma once

#include "serialization/merge/versions.h"

#include <vector>

namespace fw {

/// Items of a list, each as a number that is the same in all versions.
using ItemOrder = std::vector<std::size_t>;

struct MergedOrder {
    ItemOrder order;             ///< Every item of any version, once.
    bool isContradicted = false; ///< The sides' moves do not go together, and those of `preferred` were taken.
};

/// What a side added or moved stays after the nearest item that neither moved. At one place, ours come first.
[[nodiscard]] MergedOrder mergeOrder(const Versions<ItemOrder>& orders, Version preferred);

} // namespace fw
