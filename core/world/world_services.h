#pragma once

#include "core/world/reporter.h"
#include "core/world/system.h"

namespace fw {

class CallOrder;
class SceneFolder;

/// What systems and built-in components may do beyond the public `World`.
class WorldServices {
public:
    WorldServices(Runtime& runtime, runtime::Tracer& tracer) : runtime_(runtime), tracer_(tracer) {}
    [[nodiscard]] static WorldServices& of(const World& world);

    [[nodiscard]] World& world() const;
    [[nodiscard]] const WorldOptions& options() const;
    [[nodiscard]] Result<std::string> readFile(const FilePath& file) const;
    [[nodiscard]] const SceneFolder& folder() const; ///< The first scene's.
    /// The path in the project of the scene that defines the object, or that brought its prefab. Empty for the first.
    [[nodiscard]] std::string_view laterSceneOf(ObjectHandle handle) const;
    [[nodiscard]] runtime::Reporter& reporter() const;
    [[nodiscard]] runtime::Tracer& tracer() const { return tracer_; }
    [[nodiscard]] SourceTable& sources() const;
    [[nodiscard]] bool isObserved() const { return tracer_.isOn(); }
    [[nodiscard]] bool wantsDeepFields() const { return tracer_.wantsDeepFields(); } ///< See `note::DeepFields`.

    /// The world's one system of that type, which must be registered. Keep the reference if you need it often.
    template <class T>
    [[nodiscard]] T& system() const {
        return static_cast<T&>(findSystem(typeid(T)));
    }

    /// The components of one type in scene order, those of disabled objects included. Skip entries for which
    /// `get` gives null. Valid until the phase ends.
    [[nodiscard]] std::span<const detail::ListEntry> members(const std::type_info& type);
    [[nodiscard]] std::span<const detail::ListEntry> listeners(Callback callback) const;

    /// Null if the component is removed or its object destroyed. Follow a change with `touched`.
    template <class T>
    [[nodiscard]] static T* get(const detail::ListEntry& entry) {
        return runtime::isRemoved(*entry.object, entry.index)
                   ? nullptr
                   : static_cast<T*>(detail::ObjectAccess::component(*entry.object, entry.index));
    }
    /// Says that the component has changed, so that an observer reads it again. That `property` was written, if only
    /// with the value that it had.
    void touched(const Object& object, std::uint16_t index, std::string_view property = {});
    /// The same for one of the fields that its `inspect` has given. Not if it `wantsDeepFields`.
    void fieldSet(const Object& object, std::uint16_t index, std::string_view name, const Value& value) {
        tracer_.fieldSet(object, index, name, value);
    }

    /// Begins to watch the objects that have a component of `type`, for `takeChanges`. A world has one such watch.
    void watchChanges(const std::type_info& type, std::initializer_list<const std::type_info*> related);
    /// The watched objects that are new since the last call, or that have changed, themselves or through an ancestor:
    /// in transform, parent, `isEnabled`, or a component of the watched or a related type. It may name others too.
    /// Each handle stands for its slot, and is stale or names another object if the watched one has gone.
    [[nodiscard]] std::vector<ObjectHandle> takeChanges();

    /// Its place in this frame's scene order.
    [[nodiscard]] std::uint32_t rankOf(const Object& object) const;
    // A world keeps a property's path as its first scene would give it. The running component uses those of its own
    // scene, so that it works the same wherever a run begins. Other values pass unchanged.
    [[nodiscard]] Value forCaller(Value kept) const;
    [[nodiscard]] Value fromCaller(Value given) const;
    [[nodiscard]] std::span<const std::string> tagsOf(ObjectHandle handle) const; ///< None if it is stale.
    [[nodiscard]] const Object* parentOf(const Object& object) const;
    void storePreviousPosition(const Object& object, Vec3 position);

    /// Makes the action's request. Ids resolve from `self`, which is null from outside.
    void perform(const Action& action, ObjectHandle self, ObjectHandle other);

    /// Makes the request `wait` for a task of the running component. A wait lasts at least until the next frame.
    void wait(TaskRunner& runner, TaskId task, WaitLength length);
    /// Null unless that is the root of a spawn which has some, and its components are being attached.
    [[nodiscard]] const runtime::SpawnProperties* spawnProperties(ObjectHandle root) const;

    /// The locator is used for the rest of the running callback, but not for calls nested in it.
    void setLocator(SourceLocator* locator);
    /// The object, or null after the warning that a request on a stale or pending handle would give.
    /// `use` completes "cannot ...", as in "read the position of".
    Object* require(ObjectHandle handle, std::string_view use);
    /// Its type, or null after a warning if it is stale. Warns also of use before its `init` or after its `destroy`.
    const ComponentType* requireComponent(ComponentHandle handle, std::string_view use);
    [[nodiscard]] std::string quote(ObjectHandle handle) const; ///< The object as messages name it.
    /// Reports an error; the component gets no more calls.
    void fail(ComponentHandle handle, std::string_view code, std::string text, Source source);
    /// The object's components get no more calls, as after an error, but nothing is reported.
    void endCalls(Object& object);
    void setCallOrder(const CallOrder& order); ///< Before the load. It must outlive the world.

    void drawCurrentComponent(); ///< Adds the running component to what the pass draws.
    void cullCurrentObject();    ///< Its later components are skipped in this pass.
    void note(const Object& object, Note::What what);
    void transition(TransitionRole transition, const Object& object);

private:
    [[nodiscard]] SceneFolder callersFolder() const;
    [[nodiscard]] System& findSystem(const std::type_info& type) const;

    Runtime& runtime_;
    runtime::Tracer& tracer_;
};

/// Gives the error `overflow`, once for each object. An object's own transform is finite, but multiplied by its
/// ancestors' it can be too large for a float. To look for that in every frame would cost a walk of the tree, so it is
/// found at load and wherever a world transform is used.
void reportOverflow(const Object& object);

} // namespace fw
