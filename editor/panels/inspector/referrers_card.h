#pragma once

#include "core/references/saved_references.h"
#include "core/scene/scene_folder.h"
#include "editor/model/document/places.h"
#include "editor/model/document/scene_walk.h"
#include "editor/panels/inspector/inspector_panel.h"
#include "editor/widgets/card.h"

namespace fw {

class FittedList;

/// Lists the rules, properties and scripts that name an object. A click goes there.
class ReferrersCard final : public Card {
public:
    explicit ReferrersCard(const InspectorContext& context);

    /// An empty id hides the card.
    void search(const ObjectId& target);

private:
    struct Referrer {
        QString text;
        ScriptPlace place; ///< With no line, only its owner counts.
    };

    void examine(const ObjectNode& node);
    void examineOtherPrefabs();
    void add(const std::string& scope, const SceneObject& object, const IndexedReference& reference,
             const FilePath* scriptFile);
    void showFound();
    void open(int row);

    const InspectorContext context_;
    SceneFolder folder_;
    bool filesChanged_ = false;
    ReferenceIndex index_;
    std::optional<ScriptIdResolver> resolver_; ///< Of the search under way, which any edit stops.
    FittedList* list_;
    ObjectId target_;
    std::vector<Referrer> found_;
    std::vector<Referrer> shown_;
    std::size_t count_ = 0;
    SceneWalk walk_;
};

} // namespace fw
