#pragma once

#include <framewalk/call.h>

#include <cmath>
#include <typeinfo>

namespace fw {

class World;
struct ComponentType;

namespace detail {

struct ObjectAccess;

enum class ComponentState : std::uint8_t { Created, Initializing, Live, Failed, Destroyed, Freed };

struct ComponentHeader {
    std::uint32_t offset : 24; ///< From the start of the object's block.
    std::uint32_t state : 8;
    std::uint16_t type;
    CallbackSet callbacks;
};

enum ObjectFlag : std::uint16_t {
    EnabledFlag = 1U << 0U,
    HiddenFlag = 1U << 1U, ///< Enabled, but left out of the running `draw`.
    CulledFlag = 1U << 2U,
    WatchedFlag = 1U << 3U, ///< Changes are being recorded.
    GoneFlag = 1U << 4U,
};

} // namespace detail

/// The head of an object's block of memory; its components follow it. Blocks move between frames, so keep
/// a handle and never a pointer.
class Object {
public:
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object() = default;

    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] ObjectHandle handle() const;

    /// Its combined state is on, and it was not marked before the running phase began.
    [[nodiscard]] bool isEnabled() const { return (flags_ & detail::EnabledFlag) != 0; }

    [[nodiscard]] const Transform& transform() const { return transform_; }
    [[nodiscard]] Vec3 position() const { return transform_.position; }
    [[nodiscard]] Vec3 rotation() const { return transform_.rotation; }
    [[nodiscard]] Vec3 scale() const { return transform_.scale; }
    [[nodiscard]] Mat4 worldMatrix() const;
    [[nodiscard]] Vec3 worldPosition() const;

    // These act at once. A NaN or infinite value is refused with a warning.
    void setTransform(const Transform& transform);
    void setPosition(Vec3 position);
    void setRotation(Vec3 degrees);
    void setScale(Vec3 scale);
    void setWorldPosition(Vec3 position);

    /// Turns about the parent's Y axis. The angle wraps at a full turn, so that it keeps its precision.
    void rotateY(float degrees) {
        const float angle = transform_.rotation.y + degrees;
        if (std::abs(angle) < 360.0F && (flags_ & detail::WatchedFlag) == 0) [[likely]] {
            transform_.rotation.y = angle;
        } else if (degrees != 0) {
            setYaw(angle);
        }
    }

    /// Removed components count too, since indexes never shift.
    [[nodiscard]] std::uint16_t componentCount() const { return componentCount_; }
    [[nodiscard]] const ComponentType& componentType(std::uint16_t index) const;

    /// Its first component of that type that is not removed, or null.
    template <class T>
    [[nodiscard]] T* find() {
        return static_cast<T*>(findForWriting(typeid(T)));
    }
    template <class T>
    [[nodiscard]] const T* find() const {
        return static_cast<const T*>(findForReading(typeid(T)));
    }

private:
    friend struct detail::ObjectAccess;

    Object() = default;
    void write(const Transform& transform, std::uint16_t written);
    void setYaw(float degrees);
    void* findForWriting(const std::type_info& type);
    [[nodiscard]] const void* findForReading(const std::type_info& type) const;

    World* world_ = nullptr;
    Transform transform_;
    std::uint32_t slot_ = 0;
    std::uint16_t flags_ = 0;
    std::uint16_t componentCount_ = 0;
};

} // namespace fw
