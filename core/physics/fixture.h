#pragma once

#include "core/physics/body.h"

namespace fw {

/// A Collider in the physics world: a piece of a dynamic body, or else a solid of its own that follows its object.
class Fixture : public Enrolled<Collider> {
public:
    /// `within` leads from the collider's object to the body's, and is null if they are the same.
    void joinBody(Body& body, const Mat4* within, ShapeLibrary& shapes);
    /// `owner` is null for a static collider.
    void standAlone(const Body* owner, const Mat4& worldMatrix, ShapeLibrary& shapes, Simulation& simulation);

    [[nodiscard]] const Solid* solid() const { return solid_.get(); }

private:
    /// Takes over the component, and says whether it or its role changed.
    bool noticeChanges(ObjectHandle owner, bool joined);

    Collider seen_;
    ObjectHandle owner_;
    bool joined_ = false;
    Vec3 scale_{1}; ///< The body's if joined, and else its own.
    Piece piece_;
    std::unique_ptr<Solid> solid_;
    Mat4 matrix_{1}; ///< The last `within` or `worldMatrix`.
};

} // namespace fw
