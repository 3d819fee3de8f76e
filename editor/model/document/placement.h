#pragma once

#include "editor/model/document/scene_document.h"

namespace fw {

/// Whether a subtree of that many levels may stand at `place`.
[[nodiscard]] Result<void> checkPlace(const ObjectTree& tree, const Place& place, std::size_t levels);

/// The slots that put `ids`, new objects or moving ones, next to each other at `place`.
[[nodiscard]] std::vector<Slot> slotsAt(const ObjectTree& tree, const std::vector<ObjectId>& ids, const Place& place);

/// The place just after an object, under the same parent.
[[nodiscard]] Place placeAfter(const ObjectNode& node);

/// Whether two world matrices are the same but for rounding.
[[nodiscard]] bool looksAlike(const DMat4& first, const DMat4& second);

/// The local transform that looks the same under a parent with another world matrix. What need not change stays
/// exactly as typed.
[[nodiscard]] SceneTransform keepInWorld(const SceneTransform& local, const DMat4& oldParent, const DMat4& newParent);

} // namespace fw
