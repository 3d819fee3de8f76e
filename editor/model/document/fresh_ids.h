#pragma once

#include "editor/model/document/scene_document.h"

#include <unordered_set>

namespace fw {

/// Gives ids for objects that are about to be added, each once: `crate-k3x9q` for `Crate 2`. The name makes an id
/// readable, and the random part lets two branches of a file merge.
class FreshIds {
public:
    explicit FreshIds(const SceneDocument& document) : document_(document) {}

    [[nodiscard]] ObjectId next(std::string_view name);

private:
    const SceneDocument& document_;
    std::unordered_set<ObjectId> given_;
};

/// For a single object.
[[nodiscard]] ObjectId freshId(const SceneDocument& document, std::string_view name);

} // namespace fw
