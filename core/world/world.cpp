// Making, running and reading a world. Its requests are in requests.cpp, and its components in components.cpp.

#include "core/base/transform_math.h"
#include "core/scene/instances.h"
#include "core/world/overflow.h"
#include "core/world/runtime.h"

namespace fw {

using runtime::Existence;
using runtime::Slot;

World::World() = default;

World::~World() {
    if (runtime_) {
        runtime_->close();
    }
}

Result<std::unique_ptr<World>> World::create(const Scene& scene, const Registry& registry, WorldOptions options) {
    std::shared_ptr<const Scene> copy;
    if (hasInstances(scene)) {
        Result<Scene> expanded = expandInstances(scene);
        if (!expanded) {
            return expanded.error();
        }
        copy = std::make_shared<const Scene>(std::move(*expanded));
    } else if (options.observer != nullptr) {
        copy = std::make_shared<const Scene>(scene);
    }
    const Scene& plain = copy ? *copy : scene;
    const bool observed = options.observer != nullptr;
    std::unique_ptr<World> world(new World());
    world->runtime_ = std::make_unique<Runtime>(*world, plain, registry, std::move(options));
    if (const auto loaded = world->runtime_->load(plain, observed ? copy : nullptr); !loaded) {
        return loaded.error();
    }
    reportOverflows(*world);
    return world;
}

void World::stepCall() {
    runtime_->frame.advance(runtime::Frame::Stop::AfterCall);
}

void World::stepPhase() {
    runtime_->frame.advance(runtime::Frame::Stop::AfterPhase);
}

void World::stepFrame() {
    runtime_->frame.advance(runtime::Frame::Stop::AfterFrame);
}

void World::runThrough(FrameNumber lastFrame) {
    for (FrameNumber before = -1; frame() <= lastFrame && frame() != before;) { // No progress: it cannot run.
        before = frame();
        stepFrame();
    }
}

void World::queueInput(Input input) {
    runtime_->inbox.queue(std::move(input));
}

FrameNumber World::frame() const {
    return runtime_->frame.number();
}

Phase World::phase() const {
    return runtime_->frame.phase();
}

double World::seconds() const {
    return runtime_->clock.totalSeconds();
}

const std::optional<Message>& World::stopReason() const {
    return runtime_->reporter.stopReason();
}

std::size_t World::errorCount() const {
    return runtime_->reporter.errorCount();
}

const Settings& World::settings() const {
    return runtime_->settings;
}

const Registry& World::registry() const {
    return runtime_->registry;
}

Object* World::find(ObjectHandle handle) {
    return runtime_->tree.find(handle);
}

const Object* World::find(ObjectHandle handle) const {
    return runtime_->tree.find(handle);
}

ObjectHandle World::findById(std::string_view id) const {
    return resolve(id, {});
}

ObjectHandle World::resolve(std::string_view id, ObjectHandle from) const {
    const ObjectHandle found = runtime_->catalog.lookUp(id, from, runtime::IdSource::Code);
    return runtime_->tree.existence(found) != Existence::Gone ? found : ObjectHandle{};
}

ObjectHandle World::resolve(const ObjectRef& reference, ObjectHandle from) const {
    const ObjectHandle found = runtime_->catalog.lookUp(reference.id, from, runtime::IdSource::Scene);
    return runtime_->tree.existence(found) != Existence::Gone ? found : ObjectHandle{};
}

bool World::isAlive(ObjectHandle handle) const {
    return runtime_->tree.existence(handle) == Existence::Alive;
}

bool World::isPending(ObjectHandle handle) const {
    const Existence existence = runtime_->tree.existence(handle);
    return existence == Existence::Pending || existence == Existence::Reserved;
}

bool World::isMarked(ObjectHandle handle) const {
    return isAlive(handle) && runtime_->tree[handle.slot].marked;
}

bool World::isEnabled(ObjectHandle handle) const {
    const Object* object = find(handle);
    return object != nullptr && object->isEnabled();
}

bool World::isSelfEnabled(ObjectHandle handle) const {
    return runtime_->tree.existence(handle) != Existence::Gone && runtime_->tree[handle.slot].own;
}

ObjectId World::idOf(ObjectHandle handle) const {
    const auto identity = runtime_->catalog.identify(handle);
    return identity ? runtime_->catalog.idOf(*identity) : ObjectId();
}

std::string World::nameOf(ObjectHandle handle) const {
    const auto identity = runtime_->catalog.identify(handle);
    return identity ? runtime_->catalog.nameOf(*identity) : std::string();
}

ObjectHandle World::parentOf(ObjectHandle handle) const {
    return isAlive(handle) ? runtime_->tree.handle(runtime_->tree[handle.slot].parent) : ObjectHandle{};
}

std::vector<ObjectHandle> World::childrenOf(ObjectHandle handle) const {
    const runtime::Tree& tree = runtime_->tree;
    std::vector<ObjectHandle> children;
    if (!handle || isAlive(handle)) {
        for (Slot slot = tree[handle ? handle.slot : runtime::topLevel].firstChild; slot != 0; slot = tree[slot].next) {
            children.push_back(tree.handle(slot));
        }
    }
    return children;
}

std::vector<ObjectHandle> World::objects() const {
    const runtime::Tree& tree = runtime_->tree;
    std::vector<ObjectHandle> all;
    all.reserve(objectCount());
    for (Slot slot = tree.following(runtime::topLevel); slot != 0; slot = tree.following(slot)) {
        all.push_back(tree.handle(slot));
    }
    return all;
}

std::size_t World::objectCount() const {
    return runtime_->spawner.aliveCount();
}

int World::alarm(ObjectHandle handle, int slot) const {
    return runtime_->alarms.framesLeft(handle, slot);
}

Vec3 World::previousPosition(ObjectHandle handle) const {
    const Object* object = find(handle);
    if (object == nullptr) {
        return Vec3(0);
    }
    const auto& stored = runtime_->previousPositions;
    return handle.slot < stored.size() && stored[handle.slot].first == handle.generation ? stored[handle.slot].second
                                                                                         : object->worldPosition();
}

void World::setPreviousPosition(ObjectHandle handle, Vec3 position) {
    const Object* object = runtime_->stage.require(handle, "set the previous position of");
    if (object != nullptr && !fitsFloat(position)) {
        runtime_->reporter.warn("not-finite", "a previous position cannot be NaN or infinite", handle);
    } else if (object != nullptr) {
        runtime_->stage.storePreviousPosition(*object, position);
    }
}

bool World::isKeyHeld(std::string_view key) const {
    return runtime_->devices.isHeld(key);
}

bool World::isButtonHeld(MouseButton button) const {
    return runtime_->devices.isHeld(button);
}

ObjectHandle World::camera() const {
    return runtime_->drawing.camera();
}

void World::draw(Sketch sketch) {
    runtime_->drawing.addSketch(std::move(sketch));
}

std::span<const DrawPass> World::drawPasses() const {
    return runtime_->drawing.passes();
}

void World::log(std::string text) {
    runtime_->reporter.log(std::move(text));
}

void World::warn(std::string_view code, std::string text) {
    runtime_->reporter.warn(code, std::move(text));
}

} // namespace fw
