// A component of your own, built as a plugin. See docs/plugins.md.

#include <framewalk/plugin.h>

#include <glm/trigonometric.hpp>

namespace {

struct Orbit {
    fw::ObjectRef around;
    float radius = 3;
    float speed = 90;

    fw::ObjectHandle centre; // Objects move in memory, so keep a handle and never a pointer.
    float angle = 0;

    void init(fw::Object& self) { centre = self.world().resolve(around, self.handle()); }

    void update(fw::Object& self, float seconds) {
        const fw::Object* body = self.world().find(centre);
        if (!body) {
            self.world().remove(self.handle());
            return;
        }
        angle += speed * seconds;
        const float radians = glm::radians(angle);
        self.setWorldPosition(body->worldPosition() + radius * fw::Vec3(std::cos(radians), 0, -std::sin(radians)));
    }

    [[nodiscard]] fw::Fields inspect(const fw::Object& /*self*/) const { return {{"angle", fw::widen(angle)}}; }

    static fw::ComponentBuilder describe() {
        return fw::component("Orbit", fw::property("around", &Orbit::around).fixed().help("The object at the centre"),
                             fw::property("radius", &Orbit::radius).atLeast(0).help("How far from it"),
                             fw::property("speed", &Orbit::speed).unit("°/s").help("How fast it goes round"))
            .help("Circles another object, and is removed when that one is gone.")
            .category("Motion");
    }
};

} // namespace

FRAMEWALK_PLUGIN(Orbit)
