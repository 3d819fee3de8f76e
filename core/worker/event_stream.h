#pragma once

#include "core/base/bytes.h"
#include "core/run/observer.h"

#include <deque>
#include <map>
#include <unordered_map>

// A run's events on their way from a worker. Scenes, call lists and sources are sent once, and an object's origin as
// its place in a scene.

namespace fw::worker {

/// As the world has them, with their instances expanded. By `pathInProject`.
using EnteredScenes = std::map<std::string, std::shared_ptr<const Scene>, std::less<>>;

class EventWriter final : public Observer {
public:
    [[nodiscard]] Bytes bytes() const { return out_.bytes(); }
    void clear();
    void setMuted(bool muted) { muted_ = muted; }
    void beginStream(); ///< For a new reader, which has the scenes and nothing else.

    [[nodiscard]] Detail detail() const override { return Detail::Values; }
    void runBegan(const std::shared_ptr<const Profile>& profile) override;
    void sceneEntered(const std::shared_ptr<const Scene>& scene) override;
    void introduce(const Introduction& introduction) override;
    void phaseBegan(const PhaseStart& start) override;
    void frameEnded(const FrameEnd& end) override;
    void record(const Record& record) override;
    void calls(const CallRun& run) override;
    void note(Note note) override;
    void moved(Seq before, Serial object, const Transform& transform, TransformParts parts, Seq by) override;
    void fieldSet(Seq before, Serial object, std::uint16_t component, std::string_view name,
                  const Value& value) override;

private:
    struct KnownScene {
        std::shared_ptr<const Scene> scene;
        bool sent = false;
    };

    template <class... Items>
    void write(std::uint8_t tag, const Items&... items);
    void writeTime(std::uint8_t tag, Seq before, Serial object);
    void writeScene(KnownScene& known);

    ByteWriter out_;
    bool muted_ = false;
    std::vector<KnownScene> scenes_;
    // Where the last origin was.
    std::size_t lastScene_ = 0;
    std::size_t lastList_ = 0;        ///< 0 for the scene's objects, else a prefab from 1.
    std::vector<CallList> callLists_; ///< By callback.
    std::unordered_map<const Source*, std::size_t> sources_;
    Seq before_ = 0;
    Serial object_ = noObject;
};

class EventReader {
public:
    /// The readers of all workers of a run share its `scenes`.
    explicit EventReader(EnteredScenes& scenes) : scenes_(scenes) {}

    void read(ByteReader& in, Observer& observer);

private:
    [[nodiscard]] const std::shared_ptr<const Scene>& readScene(ByteReader& in);
    void readIntroduction(ByteReader& in, Observer& observer);
    void readCalls(ByteReader& in, Observer& observer);
    void readTime(ByteReader& in);

    EnteredScenes& scenes_;
    std::vector<CallList> callLists_;
    std::deque<Source> sources_;
    std::vector<RunMove> moves_;
    Seq before_ = 0;
    Serial object_ = noObject;
};

} // namespace fw::worker
