#pragma once

#include "core/run/observer.h"
#include "tests/support/scenes.h"

#include <framewalk/world.h>

#include <gmock/gmock.h>

#include <map>

namespace fw::test {

using Lines = std::vector<std::string>;

[[nodiscard]] const Registry& scriptRegistry();

/// An object with one Script.
[[nodiscard]] SceneObject scripted(ObjectId id, std::string source, Fields properties = {});
/// `json` is what follows the format and version in a scene file, without the outer braces.
[[nodiscard]] Scene sceneOf(const std::string& json, const Registry& registry = scriptRegistry());

/// A running scene, and what it did as text.
class ScriptRun final : private Observer {
public:
    explicit ScriptRun(const Scene& scene, WorldOptions options = {}, const Registry& registry = scriptRegistry());
    ~ScriptRun() override;

    ScriptRun& through(FrameNumber frame);
    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] Object& object(std::string_view id) const;
    [[nodiscard]] Fields fields(std::string_view id) const; ///< Of its first Script.
    /// Such as `3 update`, for the component of that type.
    [[nodiscard]] Lines callsOf(std::string_view id, std::string_view type = "Probe") const;

    Lines logs;
    Lines problems;    ///< `door[0]:3 script-error`
    Lines texts;       ///< The problems' messages.
    Lines called;      ///< `3 onEvent door 1 ready`, with the component's index and the call's argument.
    Lines requests;    ///< `3 remove door`
    Lines transitions; ///< `3 destroyed door`

private:
    void runBegan(const std::shared_ptr<const Profile>& profile) override { profile_ = profile; }
    void introduce(const Introduction& introduction) override;
    void record(const Record& record) override;
    void addCall(const std::string& frame, const CallRecord& call);

    const Registry& registry_;
    std::shared_ptr<const Profile> profile_;
    std::map<Serial, ObjectId> ids_;
    std::map<std::pair<ObjectId, std::string>, Lines> callsByComponent_;
    std::unique_ptr<World> world_;
};

/// What `init` prints with this as its body, or else its first problem's message.
[[nodiscard]] std::string evaluate(const std::string& body);

} // namespace fw::test
