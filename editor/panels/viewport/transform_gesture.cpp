#include "editor/panels/viewport/transform_gesture.h"

#include "core/base/transform_math.h"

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

/// The local angles with which the object has those axes in the world, as a camera reads them from its matrix: X as it
/// is, and Y at a right angle to that. So they hold under a parent that shears or mirrors too.
DVec3 anglesFor(const Pose& pose, const glm::dmat3& worldAxes) {
    const glm::dmat3 toParent = glm::inverse(glm::dmat3(pose.parent));
    const bool mirrored = glm::determinant(pose.world()) < 0;
    const DVec3 x = toParent * worldAxes[0] * (mirrored != (pose.local.scale.x < 0) ? -1.0 : 1.0);
    const DVec3 y = toParent * worldAxes[1] * (pose.local.scale.y < 0 ? -1.0 : 1.0);
    return roundedTo(decompose(DMat4(glm::dmat3(x, y, glm::cross(x, y)))).rotation, 1e3);
}

} // namespace

std::optional<Pivot> pivotOfSelection(const ViewportContext& context, bool localAxes) {
    const std::vector<Pose> poses = posesOfSelection(context);
    if (poses.empty()) {
        return std::nullopt;
    }
    Pivot pivot;
    for (const Pose& pose : poses) {
        pivot.position += DVec3(pose.parent * DVec4(pose.local.position, 1));
    }
    pivot.position /= static_cast<double>(poses.size());
    if (localAxes) {
        const auto last = std::ranges::find(poses, context.selection.current(), &Pose::id);
        pivot.axes = axesOf((last != poses.end() ? *last : poses.back()).world());
    }
    return pivot;
}

Result<void> alignSelectionWith(const ViewportContext& context, const FreeCamera& camera) {
    const std::vector<Pose> starts = posesOfSelection(context);
    if (starts.empty()) {
        return failure("Select an object that is neither hidden nor locked.");
    }
    std::vector<Pose> poses = starts;
    for (Pose& pose : poses) {
        const DVec3 eye = camera.isFlat() ? DVec3(Vec2(camera.eye()), pose.world()[3].z) : DVec3(camera.eye());
        pose.local.position = roundedTo(glm::inverse(pose.parent) * DVec4(eye, 1), 1e4);
        pose.local.rotation = anglesFor(pose, camera.axes());
        if (!fitsFloat(pose.local)) {
            return failure("Under a parent of zero scale, no transform puts an object at the view.");
        }
    }
    const auto edit = startPoseEdit(context, QObject::tr("Align %1 to the view"), starts);
    edit->set(std::move(poses));
    edit->commit();
    return {};
}

TransformGesture::TransformGesture(const ViewportContext& context, const QString& text, const Pivot& pivot)
    : pivot_(pivot), starts_(posesOfSelection(context)), edit_(startPoseEdit(context, text, starts_)) {}

void TransformGesture::shift(DVec3 offset) {
    apply([&](DVec3 position) { return position + offset; }, [](Pose&) {});
}

void TransformGesture::turn(DVec3 axis, double degrees) {
    const glm::dmat3 rotation(glm::rotate(DMat4(1), glm::radians(degrees), axis));
    apply([&](DVec3 position) { return pivot_.position + rotation * (position - pivot_.position); },
          [&](Pose& pose) {
              // In a mirrored parent, turns go the other way.
              const glm::dmat3 parent = axesOf(pose.parent);
              const DVec3 localAxis = glm::normalize(glm::inverse(parent) * axis);
              pose.local.rotation =
                  turnedAngles(pose.local.rotation, localAxis, glm::determinant(parent) < 0 ? -degrees : degrees);
          });
}

void TransformGesture::scale(DVec3 factors) {
    const glm::dmat3 toPivot = glm::inverse(pivot_.axes);
    apply(
        [&](DVec3 position) {
            return pivot_.position + pivot_.axes * (toPivot * (position - pivot_.position) * factors);
        },
        [&](Pose& pose) { pose.local.scale = addTidily(pose.local.scale, pose.local.scale * (factors - 1.0)); });
}

void TransformGesture::apply(const std::function<DVec3(DVec3)>& place, const std::function<void(Pose&)>& change) {
    std::vector<Pose> poses = starts_;
    for (Pose& pose : poses) {
        const DVec3 before = pose.parent * DVec4(pose.local.position, 1);
        pose.local.position =
            addTidily(pose.local.position, glm::inverse(glm::dmat3(pose.parent)) * (place(before) - before));
        change(pose);
    }
    edit_->set(std::move(poses));
}

} // namespace fw::gfx
