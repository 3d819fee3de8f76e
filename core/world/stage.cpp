#include "core/world/runtime.h"

#include <stdexcept>

namespace fw {

Stage& Stage::of(const World& world) {
    return Runtime::of(world).stage;
}

World& Stage::world() const {
    return runtime_.world;
}

const WorldOptions& Stage::options() const {
    return runtime_.options;
}

Result<std::string> Stage::readFile(const FilePath& file) const {
    if (runtime_.options.readFile) {
        return runtime_.options.readFile(file);
    }
    return runtime_.folder.read(file);
}

Result<std::string> Stage::readScript(const FilePath& file) const {
    const auto named = runtime_.folder.checkScriptName(file);
    return named ? readFile(file) : named.error();
}

bool Stage::isObserved() const {
    return runtime_.tracer.isOn();
}

System& Stage::findSystem(const std::type_info& type) const {
    for (const auto& owned : runtime_.systems) {
        if (System& system = *owned; typeid(system) == type) {
            return system;
        }
    }
    throw std::logic_error("the system that it needs is not registered");
}

std::span<const detail::ListEntry> Stage::members(const std::type_info& type) {
    const ComponentType* registered = runtime_.registry.find(type);
    return registered != nullptr ? runtime_.order.members(registered->index) : runtime::SceneOrder::List();
}

std::span<const detail::ListEntry> Stage::listeners(Callback callback) const {
    return runtime_.order.listeners(callback);
}

void Stage::touched(const Object& object, std::uint16_t index) {
    runtime_.tracer.touch(object, index);
}

void Stage::watchChanges(const std::type_info& type, std::initializer_list<const std::type_info*> related) {
    runtime_.changes.start(type, related);
}

std::vector<ObjectHandle> Stage::takeChanges() {
    return runtime_.changes.take();
}

std::uint64_t Stage::castVersion() const {
    return runtime_.castVersion;
}

std::uint32_t Stage::rankOf(const Object& object) const {
    return runtime_.order.rank(detail::ObjectAccess::slot(object));
}

const Object* Stage::parentOf(const Object& object) const {
    return runtime_.tree[runtime_.tree[detail::ObjectAccess::slot(object)].parent].object;
}

bool Stage::handles(const Object& object, Callback callback) {
    return runtime::handles(object, callback);
}

void Stage::storePreviousPosition(const Object& object, Vec3 position) {
    const runtime::Slot slot = detail::ObjectAccess::slot(object);
    if (slot >= runtime_.previousPositions.size()) {
        runtime_.previousPositions.resize(runtime_.tree.slotCount(), {noObject, Vec3(0)});
    }
    runtime_.previousPositions[slot] = {runtime_.tree[slot].serial, position};
}

void Stage::setLocator(const SourceLocator* locator) {
    runtime_.caller.setLocator(locator);
}

Object* Stage::require(ObjectHandle handle, std::string_view use) {
    Object* object = runtime_.tree.find(handle);
    runtime::Reporter& reporter = runtime_.reporter;
    if (object != nullptr || !reporter.hasListeners()) {
        return object;
    }
    const std::string start = "cannot " + std::string(use) + " ";
    const runtime::Existence existence = runtime_.tree.existence(handle);
    if (!handle || existence == runtime::Existence::Reserved) {
        reporter.warn("no-such-object", start + "an object that does not exist");
    } else if (existence == runtime::Existence::Pending) {
        reporter.warn("pending-object",
                      start + reporter.quotedId(handle) + ": it is pending until the next spawn phase", handle);
    } else {
        reporter.hazard("stale-handle", start + runtime_.catalog.obituary(handle), handle);
    }
    return nullptr;
}

void Stage::hazard(std::string_view code, std::string text, ObjectHandle subject) {
    runtime_.reporter.hazard(code, std::move(text), subject);
}

void Stage::fail(ComponentHandle handle, std::string_view code, std::string text, Source source) {
    runtime_.caller.fail(handle, code, std::move(text), std::move(source));
}

void Stage::stop(const std::string& cause) {
    runtime_.reporter.stop(cause);
}

bool Stage::pollStop() {
    if (!runtime_.reporter.stopped() && runtime_.options.shouldStop && runtime_.options.shouldStop()) {
        stop("it was interrupted");
    }
    return runtime_.reporter.stopped();
}

void Stage::drawCurrentComponent() {
    runtime_.drawing.addMesh(runtime_.caller.running());
}

void Stage::cullCurrentObject() {
    runtime_.drawing.cull(runtime_.caller.running());
}

void Stage::note(const Object& object, const decltype(Note::what)& what) {
    runtime_.tracer.note(detail::ObjectAccess::slot(object), what);
}

void Stage::transition(Transition transition, const Object& object) {
    runtime_.tracer.transition(transition, detail::ObjectAccess::slot(object), noSeq);
}

} // namespace fw
