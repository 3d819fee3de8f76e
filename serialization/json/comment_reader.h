#pragma once

#include "serialization/json/comment_tree.h"
#include "serialization/json/text_source.h"

namespace fw {

/// Sorts the comments of a text by the values that they stand at. A `JsonDocument` must have parsed all of it.
///
/// A comment belongs to the item whose line it ends, and otherwise to the next item.
[[nodiscard]] Result<Comments> readComments(const TextSource& source);

} // namespace fw
