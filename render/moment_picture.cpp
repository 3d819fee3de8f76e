#include "render/moment_picture.h"

#include "core/base/transform_math.h"

namespace fw::gfx {
namespace {

ShownState shownStateOf(const Status& status) {
    if (status.marked) {
        return ShownState::Marked;
    }
    if (status.combined) {
        return ShownState::Alive;
    }
    return status.ownFlag ? ShownState::OffThroughParent : ShownState::Disabled;
}

} // namespace

MomentPicture::MomentPicture(const History& history, std::shared_ptr<Shapes> shapes)
    : history_(history), meshType_(history.registry()->find("Mesh")),
      outfitter_(*history.registry(), std::move(shapes)) {}

const Picture& MomentPicture::follow(const Moment& moment) {
    if (moment.revision() == revision_) {
        return picture_;
    }
    for (const FigureIndex phantom : std::exchange(phantoms_, {})) {
        picture_.remove(phantom);
    }
    figures_.resize(history_.lastSerial() + 1, noFigure);
    const MomentDelta delta = moment.changesSince(std::exchange(revision_, moment.revision()));
    if (delta.everything) {
        readAll(moment);
    } else {
        readChanges(moment, delta);
    }
    addPhantoms(moment);
    picture_.settle();
    readPasses(moment);
    return picture_;
}

void MomentPicture::readAll(const Moment& moment) {
    picture_ = {};
    picture_.settings = history_.scene()->settings;
    std::fill(figures_.begin(), figures_.end(), noFigure);
    for (const Serial serial : moment.objects()) {
        readLife(moment, serial);
        readPlace(moment, serial);
    }
}

void MomentPicture::readChanges(const Moment& moment, const MomentDelta& delta) {
    for (const auto* serials : {&delta.placed, &delta.status}) {
        for (const Serial serial : *serials) {
            readLife(moment, serial);
        }
    }
    for (const Serial serial : delta.placed) {
        readPlace(moment, serial);
    }
    for (const Serial serial : delta.moved) {
        if (const FigureIndex figure = figureOf(serial); figure != noFigure) {
            picture_.move(figure, moment.transform(serial));
        }
    }
    for (const Serial serial : delta.components) {
        if (figureOf(serial) != noFigure) {
            picture_.dress(figures_[serial], outfitOf(moment, serial));
        }
    }
}

void MomentPicture::readLife(const Moment& moment, Serial serial) {
    const ObjectState& object = moment.object(serial);
    FigureIndex& figure = figures_[serial];
    if (!object.alive()) {
        if (figure != noFigure) {
            picture_.remove(std::exchange(figure, noFigure));
        }
        return;
    }
    if (figure == noFigure) {
        figure = picture_.add(moment.info(serial).id, outfitOf(moment, serial));
        picture_.setOrder(figure, serial);
    }
    picture_.setState(figure, shownStateOf(object.status), moment.isAboutToChange(serial));
}

void MomentPicture::readPlace(const Moment& moment, Serial serial) {
    if (figureOf(serial) != noFigure) {
        picture_.place(figures_[serial], figureOf(moment.object(serial).parent), moment.transform(serial));
    }
}

std::shared_ptr<const Outfit> MomentPicture::outfitOf(const Moment& moment, Serial serial) {
    return outfitOf(moment.info(serial), moment.object(serial));
}

std::shared_ptr<const Outfit> MomentPicture::outfitOf(const ObjectInfo& info, const ObjectState& object) {
    if (info.origin == nullptr) {
        return outfitter_.read({});
    }
    const std::vector<ComponentData>& authored = info.origin->components;
    std::vector<ComponentData> current;
    for (std::size_t index = 0; index < std::min(authored.size(), object.components.size()); ++index) {
        if (object.components[index] && Outfitter::shows(authored[index].type)) {
            if (current.empty()) {
                current = authored;
            }
            const ComponentState& state = object.component(index);
            current[index] = state.removed ? ComponentData{} : withChanges(authored[index], state);
        }
    }
    if (!current.empty()) {
        return outfitter_.read(current);
    }
    return info.prefab.empty() ? outfitter_.read(authored) : sharedOutfitOf(*info.origin);
}

std::shared_ptr<const Outfit> MomentPicture::sharedOutfitOf(const SceneObject& origin) {
    auto& outfit = prefabOutfits_[&origin];
    if (!outfit) {
        outfit = outfitter_.read(origin.components);
    }
    return outfit;
}

void MomentPicture::addPhantoms(const Moment& moment) {
    for (const Serial serial : moment.pendingSpawns()) {
        addPendingSpawn(moment, serial);
    }
    for (const Serial serial : moment.lastStep().deleted) {
        const ObjectId& id = moment.info(serial).id;
        if (!id.empty() && picture_.find(id) == noFigure) {
            const FigureIndex figure = addPhantom(id, outfitOf(moment, serial), ShownState::JustDeleted);
            picture_.place(figure, noFigure, decompose(moment.worldMatrix(serial)));
        }
    }
}

FigureIndex MomentPicture::addPhantom(const ObjectId& id, std::shared_ptr<const Outfit> outfit, ShownState state) {
    phantoms_.push_back(picture_.add(id, std::move(outfit)));
    picture_.setState(phantoms_.back(), state);
    return phantoms_.back();
}

void MomentPicture::addPendingSpawn(const Moment& moment, Serial serial) {
    const ObjectInfo& info = moment.info(serial);
    const FigureIndex root = addPhantom(info.id, outfitOf(moment, serial), ShownState::PendingSpawn);
    picture_.place(root, noFigure, decompose(moment.worldMatrix(serial)));

    // The run knows only the root so far; what hangs below it comes from the prefab.
    const Prefab* prefab = history_.scene()->findPrefab(info.prefab);
    if (prefab == nullptr) {
        return;
    }
    std::unordered_map<std::string_view, FigureIndex> members;
    for (const SceneObject& member : prefab->objects) {
        members[member.id] = member.parent.empty() ? root
                                                   : addPhantom(info.id + '/' + member.id, sharedOutfitOf(member),
                                                                ShownState::PendingSpawn);
    }
    for (const SceneObject& member : prefab->objects) {
        if (!member.parent.empty()) {
            picture_.place(members[member.id], members[member.parent], narrowed(member.transform));
        }
    }
}

} // namespace fw::gfx
