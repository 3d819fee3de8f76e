#pragma once

#include "core/base/bytes.h"
#include "core/run/observer.h"

#include <deque>
#include <unordered_map>

// A run's events on their way from a worker. Call lists and sources are sent once, and an object's origin as its place
// in the scene.

namespace fw::worker {

class EventWriter final : public Observer {
public:
    [[nodiscard]] Bytes bytes() const { return out_.bytes(); }
    void clear();
    void setMuted(bool muted) { muted_ = muted; }
    void beginStream(); ///< For a new reader, which has the scene and nothing else.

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
    template <class... Items>
    void write(std::uint8_t tag, const Items&... items);
    void writeTime(std::uint8_t tag, Seq before, Serial object);

    ByteWriter out_;
    bool muted_ = false;
    std::shared_ptr<const Scene> scene_;
    std::size_t lastList_ = 0;        ///< Of the last origin: 0 for the scene's objects, else a prefab from 1.
    std::vector<CallList> callLists_; ///< By callback.
    std::unordered_map<const Source*, std::size_t> sources_;
    Seq before_ = 0;
    Serial object_ = noObject;
};

class EventReader {
public:
    /// `scene` is the one that the run has entered. The readers of all its workers share it.
    explicit EventReader(std::shared_ptr<const Scene>& scene) : scene_(scene) {}

    void read(ByteReader& in, Observer& observer);

private:
    void readIntroduction(ByteReader& in, Observer& observer) const;
    void readCalls(ByteReader& in, Observer& observer);
    void readTime(ByteReader& in);

    std::shared_ptr<const Scene>& scene_;
    std::vector<CallList> callLists_;
    std::deque<Source> sources_;
    std::vector<RunMove> moves_;
    Seq before_ = 0;
    Serial object_ = noObject;
};

} // namespace fw::worker
