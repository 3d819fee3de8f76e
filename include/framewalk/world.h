#pragma once

#include <framewalk/input.h>
#include <framewalk/read_scene.h>
#include <framewalk/registry.h>
#include <framewalk/sketch.h>
#include <framewalk/source.h>

namespace fw {

class Observer;
class RandomStreams;
class Runtime;

/// A script's print, a warning or an error.
struct Message {
    Severity severity = Severity::Log;
    std::string code; ///< Stable; listed in docs/formats.md. Empty for a log.
    std::string text;
    FrameNumber frame = 0;
    Phase phase = Phase::Load;
    ObjectId object; ///< Whose callback was running, or else the object concerned. May be empty.
    Source source;
};

struct SpawnOptions {
    ObjectHandle parent;          ///< Null for the top level.
    std::optional<Vec3> position; ///< Local; replaces the root's.
    std::optional<bool> enabled;  ///< Replaces the root's.
    std::optional<Vec3> rotation{};
    std::optional<Vec3> scale{};
    Fields properties{}; ///< For those that the root's Script declares. An `ObjectRef` holds a whole id.
};

/// What one camera was given to draw.
struct DrawPass {
    ObjectHandle camera; ///< Null in the one pass of a world without cameras.
    std::vector<ComponentHandle> meshes;
    std::vector<Sketch> sketches;
};

struct WorldOptions {
    Recording recording; ///< Each entry is applied in `between` of its frame.
    std::function<void(const Message&)> onMessage;
    /// Reads a script or a model that the scene names. By default, from the scene's folder.
    std::function<Result<std::string>(const FilePath&)> readFile;
    /// Asked again and again while a frame runs, on its thread. True stops the run for good, as a limit does.
    std::function<bool()> shouldStop{};
    /// Pass `readSceneFile`. Without one the world keeps no copy of its scene, and can neither change nor restart it.
    std::function<SceneReader> readScene{};

    // For the library's own use. What these point at must outlive the world.

    Observer* observer = nullptr;           ///< Is told all that happens: for traces and history.
    RandomStreams* randomStreams = nullptr; ///< Replaces the one random sequence that all scripts share.
    /// Gives a system that joins the registry's, ahead of them.
    std::function<System&(WorldServices&)> system{};
    /// If set, physics takes objects by depth and then by this key, and not in scene order.
    std::function<std::uint64_t(ObjectHandle)> physicsOrder{};
    /// Called once all systems are there, and before any object is.
    std::function<void(WorldServices&)> beforeLoad{};
};

/// A running scene. docs/lifecycle.md says when each request takes effect.
///
/// A request on a stale handle does nothing but warn. One made from outside while the world is paused inside
/// a frame waits for the next `between`.
class World {
public:
    /// Creates the scene's objects and pauses before the first `init`. The scene need not outlive the world.
    /// Components of unknown types keep their index and get no calls.
    [[nodiscard]] static Result<std::unique_ptr<World>> create(const Scene& scene, const Registry& registry,
                                                               WorldOptions options = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World(); ///< Gives `destroy` to what is left.

    // Running. None of these does anything inside a callback, or once the run has stopped.

    void stepCall();  ///< Makes one outermost call, and pauses before the next or at the end of the frame.
    void stepPhase(); ///< Runs to the end of `phase()`.
    void stepFrame(); ///< Runs to the end of the frame. The first is frame 0, the load.
    void runThrough(FrameNumber lastFrame);
    void queueInput(Input input); ///< For the next `between`, after the recording's entries.

    [[nodiscard]] FrameNumber frame() const;                        ///< Between frames, the coming one.
    [[nodiscard]] Phase phase() const;                              ///< The one that is running, or runs next.
    [[nodiscard]] double seconds() const;                           ///< Total time, the running frame's included.
    [[nodiscard]] const std::optional<Message>& stopReason() const; ///< The limit that ended the run, if one did.
    [[nodiscard]] std::size_t errorCount() const;
    [[nodiscard]] const Settings& settings() const;     ///< Of the running scene.
    [[nodiscard]] const std::string& scenePath() const; ///< From the project's folder. Empty if it has no file.
    [[nodiscard]] const Registry& registry() const;

    // Objects. A pointer is valid until the frame ends.

    [[nodiscard]] Object* find(ObjectHandle handle); ///< Null if it is stale or pending.
    [[nodiscard]] const Object* find(ObjectHandle handle) const;
    [[nodiscard]] ObjectHandle findById(std::string_view id) const; ///< Null unless alive or pending.
    /// For an id written in code. Looks in the prefab instance of `from` first, then in the world.
    [[nodiscard]] ObjectHandle resolve(std::string_view id, ObjectHandle from) const;
    /// For a property of a component of `from`: the object that was picked for it.
    [[nodiscard]] ObjectHandle resolve(const ObjectRef& reference, ObjectHandle from) const;
    /// The first in scene order that is alive. Looks in the prefab instance of `from` first, then in the world.
    [[nodiscard]] ObjectHandle findByName(std::string_view name, ObjectHandle from = {}) const;
    [[nodiscard]] std::vector<ObjectHandle> findTagged(std::string_view tag) const; ///< Those alive, in scene order.
    [[nodiscard]] bool hasTag(ObjectHandle handle, std::string_view tag) const;     ///< False if it is stale.
    [[nodiscard]] bool isAlive(ObjectHandle handle) const;                          ///< Created and not yet destroyed.
    [[nodiscard]] bool isPending(ObjectHandle handle) const;
    [[nodiscard]] bool isMarked(ObjectHandle handle) const;
    [[nodiscard]] bool isEnabled(ObjectHandle handle) const;
    [[nodiscard]] bool isSelfEnabled(ObjectHandle handle) const;
    [[nodiscard]] ObjectId idOf(ObjectHandle handle) const; ///< Also of a recently destroyed object; else empty.
    [[nodiscard]] std::string nameOf(ObjectHandle handle) const;
    [[nodiscard]] ObjectHandle parentOf(ObjectHandle handle) const;
    [[nodiscard]] std::vector<ObjectHandle> childrenOf(ObjectHandle handle) const; ///< Of null: the top level.
    [[nodiscard]] std::vector<ObjectHandle> objects() const; ///< All that are alive, as they now stand.
    [[nodiscard]] std::size_t objectCount() const;

    // Requests.

    ObjectHandle spawn(std::string_view prefab, const SpawnOptions& options = {}); ///< Null if refused.
    void setEnabled(ObjectHandle handle, bool enabled);
    void toggle(ObjectHandle handle);
    void remove(ObjectHandle handle, bool keepChildren = false);
    void removeNow(ObjectHandle handle);
    void removeComponent(ComponentHandle handle);
    void setParent(ObjectHandle handle, ObjectHandle parent);
    void send(ObjectHandle handle, std::string name, Value value = {});
    void setAlarm(ObjectHandle handle, int slot, int frames);
    void move(ObjectHandle handle, Vec3 position); ///< `Object::setPosition`, with a record in the trace.
    /// `path` starts in the project's folder. A scene that is missing or broken gives an error, and no request.
    void loadScene(std::string_view path);
    void restartScene();

    [[nodiscard]] int alarm(ObjectHandle handle, int slot) const; ///< Frames to go; 0 if it is not running.
    [[nodiscard]] Vec3 previousPosition(ObjectHandle handle) const;
    void setPreviousPosition(ObjectHandle handle, Vec3 position);

    // Components.

    [[nodiscard]] ComponentHandle currentComponent() const; ///< The one whose callback is running.
    /// The first that is not removed and has this id, or else this type name.
    [[nodiscard]] ComponentHandle findComponent(ObjectHandle handle, std::string_view idOrType) const;
    [[nodiscard]] const ComponentType* typeOf(ComponentHandle handle) const; ///< Null if it is stale.
    [[nodiscard]] bool isActiveAndInitialized(ComponentHandle handle) const;
    template <class T>
    [[nodiscard]] T* find(ComponentHandle handle) {
        return static_cast<T*>(findComponent(handle, typeid(T)));
    }
    [[nodiscard]] Result<Value> property(ComponentHandle handle, std::string_view name);
    Result<void> setProperty(ComponentHandle handle, std::string_view name, const Value& value);

    // Input, drawing and messages.

    [[nodiscard]] bool isKeyHeld(std::string_view key) const;
    [[nodiscard]] bool isButtonHeld(MouseButton button) const;
    [[nodiscard]] ObjectHandle camera() const;                  ///< Of the running pass.
    void draw(Sketch sketch);                                   ///< Outside `draw` it is refused with a warning.
    [[nodiscard]] std::span<const DrawPass> drawPasses() const; ///< Of the latest `draw`.
    void log(std::string text);
    void warn(std::string_view code, std::string text);

private:
    friend class Runtime;

    World();
    void* findComponent(ComponentHandle handle, const std::type_info& type);

    std::unique_ptr<Runtime> runtime_;
};

} // namespace fw
