#pragma once

#include "core/references/renaming.h"
#include "editor/model/document/scene_document.h"

namespace fw {

/// What ids have become through one change, which the document has had. Those of instances' members change too.
class ChangedIds {
public:
    ChangedIds(const SceneDocument& document, const IdChange& change); ///< The document must outlive it, unchanged.
    ChangedIds(const ChangedIds&) = delete;
    ChangedIds& operator=(const ChangedIds&) = delete;

    [[nodiscard]] ObjectId inScope(std::string_view scope, std::string_view id) const {
        return ids_.ownAfter(scope, id);
    }
    [[nodiscard]] ObjectId inRun(std::string_view id) const; ///< Also for a spawn.

private:
    const SceneDocument& document_;
    Renaming renaming_;
    RenamedIds ids_;
};

} // namespace fw
