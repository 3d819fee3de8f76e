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
    /// Hides and locks these objects and their descendants from now on.
    void setFlagged(std::vector<ObjectId> hidden, std::vector<ObjectId> locked);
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
    std::vector<ObjectId> hidden_;
    std::vector<ObjectId> locked_;
    bool flagsChanged_ = false;
};

} // namespace fw::gfx
