#include "editor/panels/viewport/document_picture.h"

#include "core/base/transform_math.h"

namespace fw::gfx {
namespace {

ShownState authoredStateOf(const SceneObject& object, const Picture& picture, FigureIndex parent) {
    if (!object.enabled) {
        return ShownState::Disabled;
    }
    return parent == noFigure || picture[parent].isSolid() ? ShownState::Alive : ShownState::OffThroughParent;
}

} // namespace

DocumentPicture::DocumentPicture(const SceneDocument& document, const Registry& registry,
                                 std::shared_ptr<Shapes> shapes)
    : document_(document), outfitter_(registry, std::move(shapes)) {}

void DocumentPicture::note(const DocumentChange& change) {
    structureChanged_ = structureChanged_ || change.structure;
    if (change.reset) {
        picture_ = {};
        changed_.clear();
        isChanged_.clear();
        return;
    }
    isChanged_.resize(picture_.capacity());
    for (const ObjectId& id : change.objects) {
        if (const FigureIndex figure = picture_.find(id); figure != noFigure && !isChanged_[figure]) {
            isChanged_[figure] = true;
            changed_.push_back(figure);
        }
    }
}

const Picture& DocumentPicture::current() {
    for (const FigureIndex figure : std::exchange(changed_, {})) {
        isChanged_[figure] = false;
        readValues(picture_[figure].id, figure);
    }
    if (std::exchange(structureChanged_, false)) {
        readStructure();
    }
    picture_.settings = document_.settings();
    picture_.settle();
    return picture_;
}

void DocumentPicture::readValues(const ObjectId& id, FigureIndex figure) {
    const ObjectNode* node = document_.node(id);
    if (node == nullptr) {
        return;
    }
    const FigureIndex parent = picture_.parentOf(figure);
    picture_.dress(figure, outfitter_.read(node->object.components));
    picture_.place(figure, parent, narrowed(node->object.transform));
    const ShownState state = authoredStateOf(node->object, picture_, parent);
    if (state != picture_[figure].state) {
        picture_.setState(figure, state);
        structureChanged_ = structureChanged_ || !node->children.empty(); // Their states follow.
    }
}

void DocumentPicture::readStructure() {
    // Most figures keep their place in the order, and following it saves looking each one up by its id.
    std::vector<FigureIndex> oldOrder(picture_.size());
    picture_.forEach([&](FigureIndex index, const Figure& figure) { oldOrder[figure.order] = index; });
    std::size_t expected = 0;

    std::vector<bool> gone(picture_.capacity(), true);
    std::vector<FigureIndex> ancestors;
    std::uint32_t order = 0;
    forEachBelow(document_.root(), [&](const ObjectNode& node, std::size_t depth) {
        const SceneObject& object = node.object;
        const bool asExpected = expected < oldOrder.size() && picture_[oldOrder[expected]].id == object.id;
        FigureIndex figure = asExpected ? oldOrder[expected] : picture_.find(object.id);
        if (figure == noFigure) {
            figure = picture_.add(object.id, outfitter_.read(object.components));
        } else {
            expected = picture_[figure].order + 1;
        }
        if (figure < gone.size()) {
            gone[figure] = false;
        }
        const FigureIndex parent = depth == 0 ? noFigure : ancestors[depth - 1];
        picture_.place(figure, parent, narrowed(object.transform));
        picture_.setState(figure, authoredStateOf(object, picture_, parent));
        picture_.setOrder(figure, order++);
        ancestors.resize(depth);
        ancestors.push_back(figure);
    });
    for (const FigureIndex figure : oldOrder) {
        if (gone[figure]) {
            picture_.remove(figure);
        }
    }
}

} // namespace fw::gfx
