#pragma once

#include "core/physics/rigid_body.h"
#include "tests/support/files.h"

#include <framewalk/physics.h>
#include <framewalk/scene_file.h>

#include <gmock/gmock.h>

namespace fw::test {

/// Logs `object>other` for each collision.
struct Toucher {
    void onCollision(Object& self, ObjectHandle other) const {
        World& world = self.world();
        world.log(world.idOf(self.handle()) + ">" + world.idOf(other));
    }
    static ComponentBuilder describe() { return component("Toucher"); }
};

/// Its top is at y = 0.
inline const std::string physicsFloor =
    R"({"id": "floor", "position": [0, -0.5, 0], "components": [{"type": "Collider", "size": [40, 1, 40]}]},)";

/// A unit box with a RigidBody. Each argument adds members: to the object, its RigidBody and its Collider.
inline std::string physicsBody(const std::string& id, const std::string& object, const std::string& body = {},
                               const std::string& collider = {}) {
    return R"({"id": ")" + id + R"(", "components": [{"type": "RigidBody", )" + body + R"(}, {"type": "Collider", )" +
           collider + R"(}, {"type": "Toucher"}], )" + object + "},";
}

/// A loaded world by default with one fixed step a frame, 50 a second.
class PhysicsScene {
public:
    explicit PhysicsScene(const std::string& objects, const std::string& settings = {}, int frameRate = 50) {
        static_cast<void>(registry_.add<Toucher>());
        const auto loaded =
            parseScene(R"({"format": "framewalk-scene", "version": 1, "settings": {"frameRate": )" +
                           std::to_string(frameRate) + ", " + settings + R"(}, "objects": [)" + objects + "]}",
                       registry_, "scene", sourceFolder() / "tests/data/import/gltf");
        if (!loaded) {
            throw std::runtime_error(loaded.error().text());
        }
        WorldOptions options;
        options.onMessage = [this](const Message& message) {
            (message.severity == Severity::Log ? touches : warnings).push_back(message.code + message.text);
        };
        world_ = std::move(*World::create(loaded->scene, registry_, options));
        world_->stepFrame();
    }

    /// Afterwards `touches` holds those of the last frame.
    void run(int frames) {
        while (frames-- > 0) {
            touches.clear();
            world_->stepFrame();
        }
    }

    [[nodiscard]] World& world() { return *world_; }
    [[nodiscard]] ObjectHandle handle(std::string_view id) const { return world_->findById(id); }
    [[nodiscard]] Object& object(std::string_view id) { return *world_->find(handle(id)); }
    [[nodiscard]] RigidBody& body(std::string_view id) { return *object(id).find<RigidBody>(); }
    [[nodiscard]] Vec3 position(std::string_view id) { return object(id).worldPosition(); }

    std::vector<std::string> touches;
    std::vector<std::string> warnings;

private:
    Registry registry_ = Registry::withBuiltIns();
    std::unique_ptr<World> world_;
};

} // namespace fw::test
