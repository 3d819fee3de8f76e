#pragma once

#include "serialization/merge/file_grammar.h"
#include "serialization/merge/order_merge.h"

namespace fw {

/// One member or element, in the versions that have it.
struct MatchedItem {
    Versions<JsonItem*> in;
    bool isGuess = false; ///< Only its place suggests that it is the same, so its parts must not be mixed.
    /// What the side that has it does besides changing it, which speaks against the other side's deleting it.
    std::string use{};

    [[nodiscard]] const JsonItem& any() const { return *(in.ours ? in.ours : in.theirs ? in.theirs : in.base); }
};

struct MatchedItems {
    std::vector<MatchedItem> items;
    Versions<ItemOrder> orders; ///< As indexes into `items`.
};

/// Matches by identity, then by equal content, then by likeness. The containers must outlive the result.
[[nodiscard]] MatchedItems matchItems(Versions<JsonItems>& containers, const ValueRole& role,
                                      const FileGrammar& grammar);

} // namespace fw
