#pragma once

#include "serialization/merge/json_items.h"
#include "serialization/merge/versions.h"

// Comments never conflict: where both sides wrote one, both are kept.

namespace fw {

/// Whether the item has a comment, at it or in it, that `base` lacks.
[[nodiscard]] bool hasNewComments(const JsonItem& base, const JsonItem& item);

/// For blanks and comments that a token may follow.
[[nodiscard]] std::string mergeLead(const TextVersions& leads);
/// For those that end a line.
[[nodiscard]] std::string mergeTail(const TextVersions& tails);

/// The text of side `taken`, after the comments that only the other side's has.
[[nodiscard]] std::string withCommentsOfOtherSide(const TextVersions& texts, Version taken);

/// The text of a container with these merged items.
[[nodiscard]] std::string joinMerged(const Versions<JsonItems>& containers, std::vector<JsonItem> items);

} // namespace fw
