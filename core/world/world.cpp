// Making, running and reading a world. Its components are in components.cpp.

#include "core/base/transform_math.h"
#include "core/scene/instances.h"
#include "core/world/runtime.h"

#include <algorithm>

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
    const bool keepsScene = options.observer != nullptr || options.readScene;
    std::shared_ptr<const Scene> copy;
    if (hasInstances(scene)) {
        Result<Scene> expanded = expandInstances(scene);
        if (!expanded) {
            return expanded.error();
        }
        copy = std::make_shared<const Scene>(std::move(*expanded));
    } else if (keepsScene) {
        copy = std::make_shared<const Scene>(scene);
    }
    const Scene& plain = copy ? *copy : scene;
    std::unique_ptr<World> world(new World());
    world->runtime_ = std::make_unique<Runtime>(*world, plain, registry, std::move(options));
    if (const auto loaded = world->runtime_->load(plain, keepsScene ? copy : nullptr); !loaded) {
        return loaded.error();
    }
    return world;
}

void World::stepCall() {
    runtime_->frame_.advance(runtime::Frame::Stop::AfterCall);
}

void World::stepPhase() {
    runtime_->frame_.advance(runtime::Frame::Stop::AfterPhase);
}

void World::stepFrame() {
    runtime_->frame_.advance(runtime::Frame::Stop::AfterFrame);
}

void World::runThrough(FrameNumber lastFrame) {
    for (FrameNumber before = -1; frame() <= lastFrame && frame() != before;) { // No progress: it cannot run.
        before = frame();
        stepFrame();
    }
}

void World::queueInput(Input input) {
    runtime_->input_.queue(std::move(input));
}

FrameNumber World::frame() const {
    return runtime_->position_.frame;
}

Phase World::phase() const {
    return runtime_->position_.phase;
}

double World::seconds() const {
    return runtime_->clock_.totalSeconds();
}

const std::optional<Message>& World::stopReason() const {
    return runtime_->reporter_.stopReason();
}

std::size_t World::errorCount() const {
    return runtime_->reporter_.errorCount();
}

const Settings& World::settings() const {
    return runtime_->settings_;
}

const std::string& World::scenePath() const {
    return runtime_->catalog_.runningScene().path;
}

const Registry& World::registry() const {
    return runtime_->registry_;
}

Object* World::find(ObjectHandle handle) {
    return runtime_->tree_.find(handle);
}

const Object* World::find(ObjectHandle handle) const {
    return runtime_->tree_.find(handle);
}

ObjectHandle World::findById(std::string_view id) const {
    return resolve(id, {});
}

ObjectHandle World::resolve(std::string_view id, ObjectHandle from) const {
    return runtime_->catalog_.resolve(id, from, runtime::IdSource::Code);
}

ObjectHandle World::resolve(const ObjectRef& reference, ObjectHandle from) const {
    return runtime_->catalog_.resolve(reference.id, from, runtime::IdSource::Scene);
}

ObjectHandle World::findByName(std::string_view name, ObjectHandle from) const {
    return runtime_->index_.findByName(name, from);
}

std::vector<ObjectHandle> World::findTagged(std::string_view tag) const {
    return runtime_->index_.findTagged(tag);
}

bool World::hasTag(ObjectHandle handle, std::string_view tag) const {
    return std::ranges::count(runtime_->index_.tagsOf(handle), tag) > 0;
}

bool World::isAlive(ObjectHandle handle) const {
    return runtime_->tree_.existence(handle) == Existence::Alive;
}

bool World::isPending(ObjectHandle handle) const {
    const Existence existence = runtime_->tree_.existence(handle);
    return existence == Existence::Pending || existence == Existence::Reserved;
}

bool World::isMarked(ObjectHandle handle) const {
    return isAlive(handle) && runtime_->tree_[handle.slot].marked;
}

bool World::isEnabled(ObjectHandle handle) const {
    const Object* object = find(handle);
    return object != nullptr && object->isEnabled();
}

bool World::isSelfEnabled(ObjectHandle handle) const {
    return runtime_->tree_.existence(handle) != Existence::Gone && runtime_->tree_[handle.slot].own;
}

ObjectId World::idOf(ObjectHandle handle) const {
    return runtime_->catalog_.idOf(handle);
}

std::string World::nameOf(ObjectHandle handle) const {
    const auto identity = runtime_->catalog_.identify(handle);
    return identity ? runtime_->catalog_.nameOf(*identity) : std::string();
}

ObjectHandle World::parentOf(ObjectHandle handle) const {
    return isAlive(handle) ? runtime_->tree_.handle(runtime_->tree_[handle.slot].parent) : ObjectHandle{};
}

std::vector<ObjectHandle> World::childrenOf(ObjectHandle handle) const {
    const runtime::Tree& tree = runtime_->tree_;
    std::vector<ObjectHandle> children;
    if (!handle || isAlive(handle)) {
        for (Slot slot = tree[handle ? handle.slot : runtime::topLevel].firstChild; slot != 0; slot = tree[slot].next) {
            children.push_back(tree.handle(slot));
        }
    }
    return children;
}

std::vector<ObjectHandle> World::objects() const {
    const runtime::Tree& tree = runtime_->tree_;
    std::vector<ObjectHandle> all;
    all.reserve(objectCount());
    for (Slot slot = tree.following(runtime::topLevel); slot != 0; slot = tree.following(slot)) {
        all.push_back(tree.handle(slot));
    }
    return all;
}

std::size_t World::objectCount() const {
    return runtime_->tree_.aliveCount();
}

ObjectHandle World::spawn(std::string_view prefab, const SpawnOptions& options) {
    return runtime_->requests_.spawn(prefab, options);
}

void World::setEnabled(ObjectHandle handle, bool enabled) {
    runtime_->requests_.setEnabled(handle, enabled);
}

void World::toggle(ObjectHandle handle) {
    runtime_->requests_.toggle(handle);
}

void World::remove(ObjectHandle handle, bool keepChildren) {
    runtime_->requests_.remove(handle, keepChildren);
}

void World::removeNow(ObjectHandle handle) {
    runtime_->requests_.removeNow(handle);
}

void World::removeComponent(ComponentHandle handle) {
    runtime_->requests_.removeComponent(handle);
}

void World::setParent(ObjectHandle handle, ObjectHandle parent) {
    runtime_->requests_.setParent(handle, parent);
}

void World::send(ObjectHandle handle, std::string name, Value value) {
    runtime_->requests_.send(handle, std::move(name), std::move(value));
}

void World::setAlarm(ObjectHandle handle, int slot, int frames) {
    runtime_->requests_.setAlarm(handle, slot, frames);
}

void World::move(ObjectHandle handle, Vec3 position) {
    runtime_->requests_.move(handle, position);
}

void World::loadScene(std::string_view path) {
    runtime_->requests_.loadScene(std::string(path));
}

void World::restartScene() {
    runtime_->requests_.loadScene(std::nullopt);
}

int World::alarm(ObjectHandle handle, int slot) const {
    return runtime_->alarms_.framesLeft(handle, slot);
}

Vec3 World::previousPosition(ObjectHandle handle) const {
    const Object* object = find(handle);
    if (object == nullptr) {
        return Vec3(0);
    }
    const Vec3* stored = runtime_->previousPositions_.find(handle);
    return stored != nullptr ? *stored : object->worldPosition();
}

void World::setPreviousPosition(ObjectHandle handle, Vec3 position) {
    const Object* object = runtime_->handles_.require(handle, "set the previous position of");
    if (object != nullptr && !fitsFloat(position)) {
        runtime_->reporter_.warn("not-finite", "a previous position cannot be NaN or infinite", handle);
    } else if (object != nullptr) {
        runtime_->previousPositions_.store(handle.slot, position);
    }
}

bool World::isKeyHeld(std::string_view key) const {
    return runtime_->devices_.isHeld(key);
}

bool World::isButtonHeld(MouseButton button) const {
    return runtime_->devices_.isHeld(button);
}

ObjectHandle World::camera() const {
    return runtime_->drawing_.camera();
}

void World::draw(Sketch sketch) {
    runtime_->drawing_.addSketch(std::move(sketch));
}

std::span<const DrawPass> World::drawPasses() const {
    return runtime_->drawing_.passes();
}

void World::log(std::string text) {
    runtime_->reporter_.log(std::move(text));
}

void World::warn(std::string_view code, std::string text) {
    runtime_->reporter_.warn(code, std::move(text));
}

} // namespace fw
