#pragma once

#include "editor/model/document/scene_document.h"
#include "render/render_scene.h"

namespace fw::gfx {

/// Keeps a render scene of the document's scope. Changes are only noted until the render scene is asked for.
class DocumentRenderScene {
public:
    /// The document and the registry must outlive it.
    DocumentRenderScene(const SceneDocument& document, std::shared_ptr<Shapes> shapes);

    void note(const DocumentChange& change);
    const RenderScene& current();

private:
    void readValues(const ObjectId& id, RenderableIndex renderable);
    void readStructure();

    const SceneDocument& document_;
    AppearanceReader appearances_;
    RenderScene renderScene_;
    bool structureChanged_ = true;
    std::vector<RenderableIndex> changed_;
    std::vector<bool> isChanged_;
};

} // namespace fw::gfx
