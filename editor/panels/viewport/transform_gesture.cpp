#include "editor/panels/viewport/transform_gesture.h"

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace fw::gfx {
namespace {

/// `before + change`, without the arithmetic's stray digits. What does not change stays exactly as typed.
DVec3 addTidily(DVec3 before, DVec3 change) {
    constexpr double precision = 1e5;
    DVec3 after = before;
    for (int axis = 0; axis < 3; ++axis) {
        const double sum = std::round((before[axis] + change[axis]) * precision) / precision;
        if (std::abs(change[axis]) * precision >= 0.5 && std::abs(sum) < std::numeric_limits<float>::max()) {
            after[axis] = sum + 0.0; // Never −0.
        }
    }
    return after;
}

glm::dmat3 axesOf(const DMat4& matrix) {
    glm::dmat3 axes(matrix);
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] = glm::normalize(axes[axis]);
    }
    return std::abs(glm::determinant(axes)) > 1e-6 ? axes : glm::dmat3(1);
}

DMat4 rotationMatrix(DVec3 degrees) {
    return toMatrix(SceneTransform{.rotation = degrees});
}

/// The angles after a turn about an axis of the parent's space. Where one angle alone can take the turn it does, so
/// that the numbers stay those that a user would type.
DVec3 turnedAngles(DVec3 angles, DVec3 axis, double degrees) {
    const std::array<DVec3, 3> hinges{rotationMatrix({0, angles.y, 0})[0], DVec3(0, 1, 0), rotationMatrix(angles)[2]};
    for (const int index : {1, 0, 2}) {
        const double alignment = glm::dot(hinges.at(static_cast<std::size_t>(index)), axis);
        if (std::abs(alignment) > 1 - 1e-9 || degrees == 0) {
            DVec3 change(0);
            change[index] = alignment > 0 ? degrees : -degrees;
            return addTidily(angles, change);
        }
    }
    const DMat4 turned = glm::rotate(DMat4(1), glm::radians(degrees), axis) * rotationMatrix(angles);
    return addTidily(angles, glm::round(decompose(turned).rotation * 1e3) / 1e3 - angles);
}

} // namespace

std::optional<Pivot> pivotOfSelection(SceneDocument& document, bool localAxes) {
    const std::vector<ObjectId> ids = document.topmost(document.selection().ids());
    if (ids.empty()) {
        return std::nullopt;
    }
    Pivot pivot;
    for (const ObjectId& id : ids) {
        pivot.position += DVec3(document.worldMatrix(id)[3]);
    }
    pivot.position /= static_cast<double>(ids.size());
    if (localAxes) {
        const ObjectId last = document.selection().current();
        pivot.axes = axesOf(document.worldMatrix(document.find(last) != nullptr ? last : ids.back()));
    }
    return pivot;
}

TransformGesture::TransformGesture(SceneDocument& document, const QString& text, const Pivot& pivot)
    : document_(document), text_(text), pivot_(pivot), ids_(document.topmost(document.selection().ids())) {
    for (const ObjectId& id : ids_) {
        const ObjectNode& node = *document.node(id);
        starts_[id] = {node.object.transform, document.worldMatrix(node.parent->object.id)};
    }
    document.beginGesture(text);
}

TransformGesture::~TransformGesture() {
    if (open_) {
        document_.cancelGesture();
    }
}

void TransformGesture::commit() {
    open_ = false;
    document_.commitGesture();
}

void TransformGesture::shift(DVec3 offset) {
    apply([&](DVec3 position) { return position + offset; }, [](SceneTransform&, const Start&) {});
}

void TransformGesture::turn(DVec3 axis, double degrees) {
    const glm::dmat3 rotation(glm::rotate(DMat4(1), glm::radians(degrees), axis));
    apply([&](DVec3 position) { return pivot_.position + rotation * (position - pivot_.position); },
          [&](SceneTransform& local, const Start& start) {
              // In a mirrored parent, turns go the other way.
              const glm::dmat3 parent = axesOf(start.parent);
              const DVec3 localAxis = glm::normalize(glm::inverse(parent) * axis);
              local.rotation =
                  turnedAngles(local.rotation, localAxis, glm::determinant(parent) < 0 ? -degrees : degrees);
          });
}

void TransformGesture::scale(DVec3 factors) {
    const glm::dmat3 toPivot = glm::inverse(pivot_.axes);
    apply(
        [&](DVec3 position) {
            return pivot_.position + pivot_.axes * (toPivot * (position - pivot_.position) * factors);
        },
        [&](SceneTransform& local, const Start&) {
            local.scale = addTidily(local.scale, local.scale * (factors - 1.0));
        });
}

void TransformGesture::apply(const std::function<DVec3(DVec3)>& place,
                             const std::function<void(SceneTransform&, const Start&)>& pose) {
    // A transform is never refused, and the objects cannot go while the gesture is open.
    static_cast<void>(document_.change(text_, ids_, [&](SceneObject& object) {
        const Start& start = starts_.at(object.id);
        const DVec3 before = start.parent * DVec4(start.local.position, 1);
        object.transform = start.local;
        object.transform.position =
            addTidily(start.local.position, glm::inverse(glm::dmat3(start.parent)) * (place(before) - before));
        pose(object.transform, start);
    }));
}

} // namespace fw::gfx
