#pragma once

#include "editor/model/document/scene_document.h"
#include "render/picture.h"

namespace fw::gfx {

/// Keeps a picture of the document's scope. Changes are only noted until the picture is asked for.
class DocumentPicture {
public:
    /// The document and the registry must outlive it.
    DocumentPicture(const SceneDocument& document, const Registry& registry, std::shared_ptr<Shapes> shapes);

    void note(const DocumentChange& change);
    const Picture& current();

private:
    void readValues(const ObjectId& id, FigureIndex figure);
    void readStructure();

    const SceneDocument& document_;
    Outfitter outfitter_;
    Picture picture_;
    bool structureChanged_ = true;
    std::vector<FigureIndex> changed_;
    std::vector<bool> isChanged_;
};

} // namespace fw::gfx
