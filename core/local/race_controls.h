#pragma once

#include "core/local/lineages.h"
#include "core/run/run_setup.h"
#include "core/script/random_streams.h"
#include "core/world/call_order.h"
#include "core/world/system.h"

namespace fw {

/// Makes a world one side of a search for races. Random numbers and physics then do not depend on the order of
/// siblings, and the setup's calls are suppressed or reordered. It stands between the world and its observer, to learn
/// the lineages.
class RaceControls final : private Observer, private System, private RandomStreams, private CallOrder {
public:
    /// Null, with `options` left alone, unless the setup is in race mode. `options` must have its observer and reader,
    /// and the result must outlive the world.
    [[nodiscard]] static std::unique_ptr<RaceControls> attach(const RunSetup& setup, WorldOptions& options);

    RaceControls(RaceMode mode, Observer& observer) : mode_(std::move(mode)), observer_(&observer) {}

    [[nodiscard]] std::uint64_t lineageOf(Serial object) const { return lineages_.of(object); }
    void setObserver(Observer& observer) { observer_ = &observer; }

private:
    void runBegan(const std::shared_ptr<const Profile>& profile) override { observer_->runBegan(profile); }
    void sceneEntered(const std::shared_ptr<const Scene>& scene) override {
        lineages_.enterScene();
        observer_->sceneEntered(scene);
    }
    void introduce(const Introduction& introduction) override;
    void record(const Record& record) override;
    void phaseBegan(const PhaseStart& start) override { observer_->phaseBegan(start); }
    void frameEnded(const FrameEnd& end) override { observer_->frameEnded(end); }
    void calls(const CallRun& run) override { observer_->calls(run); }
    void note(Note note) override { observer_->note(std::move(note)); }
    void moved(Seq before, Serial object, const Transform& transform, TransformParts parts, Seq by) override {
        observer_->moved(before, object, transform, parts, by);
    }
    void fieldSet(Seq before, Serial object, std::uint16_t component, std::string_view name,
                  const Value& value) override {
        observer_->fieldSet(before, object, component, name, value);
    }
    void accessed(const Access& access) override { observer_->accessed(access); }
    void deadCodeRuns(Serial object, const Source& where) override { observer_->deadCodeRuns(object, where); }
    [[nodiscard]] Detail detail() const override { return observer_->detail(); }

    void beginPhase(Phase phase) override;

    [[nodiscard]] std::uint16_t componentInTurn(ObjectHandle object, std::uint16_t turn) const override;
    [[nodiscard]] ObjectHandle siblingAfter(ObjectHandle spawn, ObjectHandle parent) const override;

    [[nodiscard]] lua::Random& streamFor(ObjectHandle object, const Call* call) override;
    [[nodiscard]] std::string streamKeyOf(ObjectHandle object) const;

    RaceMode mode_;
    Observer* observer_;
    World* world_ = nullptr;
    Lineages lineages_;
    std::set<Serial> swapped_;
    std::set<Serial> early_;
    std::set<Serial> overtaken_; ///< Those that early spawns go ahead of.
    std::unordered_map<std::string, lua::Random> objectStreams_;
    lua::Random frameStream_;
};

} // namespace fw
