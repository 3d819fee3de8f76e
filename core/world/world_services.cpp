#include "core/world/runtime.h"

#include <stdexcept>

namespace fw {

WorldServices& WorldServices::of(const World& world) {
    return Runtime::of(world).services_;
}

World& WorldServices::world() const {
    return runtime_.world_;
}

const WorldOptions& WorldServices::options() const {
    return runtime_.options_;
}

Result<std::string> WorldServices::readFile(const FilePath& file) const {
    return runtime_.library_.readFile(file);
}

const SceneFolder& WorldServices::folder() const {
    return runtime_.library_.folder();
}

std::string_view WorldServices::laterSceneOf(ObjectHandle handle) const {
    const runtime::Catalog& catalog = runtime_.catalog_;
    const std::optional<runtime::Identity> identity = catalog.identify(handle);
    const runtime::ScenePlan& scene = identity ? catalog.sceneOf(*identity) : catalog.firstScene();
    return &scene == &catalog.firstScene() ? std::string_view() : scene.path;
}

runtime::Reporter& WorldServices::reporter() const {
    return runtime_.reporter_;
}

SourceTable& WorldServices::sources() const {
    return runtime_.stack_.sources();
}

System& WorldServices::findSystem(const std::type_info& type) const {
    for (System* system : runtime_.systems_) {
        if (typeid(*system) == type) {
            return *system;
        }
    }
    throw std::logic_error("the system that it needs is not registered");
}

std::span<const detail::ListEntry> WorldServices::members(const std::type_info& type) {
    const ComponentType* registered = runtime_.registry_.find(type);
    return registered != nullptr ? runtime_.order_.members(registered->index) : runtime::SceneOrder::List();
}

std::span<const detail::ListEntry> WorldServices::listeners(Callback callback) const {
    return runtime_.order_.listeners(callback);
}

void WorldServices::touched(const Object& object, std::uint16_t index, std::string_view property) {
    runtime_.tracer_.touch(object, index, property);
}

void WorldServices::watchChanges(const std::type_info& type, std::initializer_list<const std::type_info*> related) {
    runtime_.changes_.start(type, related);
}

std::vector<ObjectHandle> WorldServices::takeChanges() {
    return runtime_.changes_.take();
}

std::uint32_t WorldServices::rankOf(const Object& object) const {
    return runtime_.order_.rank(detail::ObjectAccess::slot(object));
}

SceneFolder WorldServices::callersFolder() const {
    Scene scene;
    scene.pathInProject = laterSceneOf(runtime_.stack_.running().object);
    return scene.pathInProject.empty() ? folder() : SceneFolder(scene);
}

Value WorldServices::forCaller(Value kept) const {
    if (auto* file = kept.as<FilePath>()) {
        *file = callersFolder().rebased(*file, folder());
    }
    return kept;
}

Value WorldServices::fromCaller(Value given) const {
    if (auto* file = given.as<FilePath>()) {
        *file = folder().rebased(*file, callersFolder());
    }
    return given;
}

std::span<const std::string> WorldServices::tagsOf(ObjectHandle handle) const {
    return runtime_.index_.tagsOf(handle);
}

const Object* WorldServices::parentOf(const Object& object) const {
    return runtime_.tree_[runtime_.tree_[detail::ObjectAccess::slot(object)].parent].object;
}

void WorldServices::storePreviousPosition(const Object& object, Vec3 position) {
    runtime_.previousPositions_.store(detail::ObjectAccess::slot(object), position);
}

void WorldServices::perform(const Action& action, ObjectHandle self, ObjectHandle other) {
    runtime_.requests_.perform(action, self, other);
}

void WorldServices::wait(TaskRunner& runner, TaskId task, WaitLength length) {
    runtime_.tasks_.wait(runner, task, length);
}

const runtime::SpawnProperties* WorldServices::spawnProperties(ObjectHandle root) const {
    return runtime_.spawner_.propertiesOf(root);
}

void WorldServices::setLocator(SourceLocator* locator) {
    runtime_.stack_.setLocator(locator);
}

Object* WorldServices::require(ObjectHandle handle, std::string_view use) {
    return runtime_.handles_.require(handle, use);
}

const ComponentType* WorldServices::requireComponent(ComponentHandle handle, std::string_view use) {
    return runtime_.handles_.requireComponent(handle, use);
}

std::string WorldServices::quote(ObjectHandle handle) const {
    return runtime_.catalog_.quote(handle);
}

void WorldServices::fail(ComponentHandle handle, std::string_view code, std::string text, Source source) {
    runtime_.caller_.fail(handle, code, std::move(text), std::move(source));
    runtime_.tasks_.endWith(handle, noSeq);
}

void WorldServices::setCallOrder(const CallOrder& order) {
    runtime_.order_.setDeparture(&order);
}

void WorldServices::endCalls(Object& object) {
    runtime_.caller_.endCalls(object);
}

void WorldServices::drawCurrentComponent() {
    runtime_.drawing_.addRunningComponent();
}

void WorldServices::cullCurrentObject() {
    runtime_.drawing_.cullRunningObject();
}

void WorldServices::note(const Object& object, Note::What what) {
    runtime_.tracer_.writeNote(object.handle().generation, std::move(what));
}

void WorldServices::transition(TransitionRole transition, const Object& object) {
    runtime_.tracer_.transition(transition, detail::ObjectAccess::slot(object), noSeq);
}

void reportOverflow(const Object& object) {
    WorldServices::of(object.world()).reporter().overflow(object.handle());
}

} // namespace fw
