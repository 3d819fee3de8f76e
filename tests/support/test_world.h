#pragma once

#include "core/run/observer.h"
#include "tests/support/scenes.h"

#include <framewalk/world.h>

#include <map>

namespace fw::test {

using Lines = std::vector<std::string>;

/// A world with all that it said. Throws if the scene is refused.
class TestWorld final : private Observer {
public:
    explicit TestWorld(const Scene& scene, WorldOptions options = {}, Registry registry = Registry::withBuiltIns());

    World& operator*() { return *world_; }
    World* operator->() { return world_.get(); }
    [[nodiscard]] ObjectHandle operator[](std::string_view id) const { return world_->findById(id); }

    void runTo(FrameNumber frame, Phase phase); ///< Pauses before that phase.
    void stepFrameCallByCall();
    void close() { world_.reset(); }

    [[nodiscard]] const std::vector<Record>& records() const { return records_; }
    [[nodiscard]] const std::vector<Message>& messages() const { return messages_; }
    [[nodiscard]] Lines codes() const; ///< Of the warnings and errors.
    [[nodiscard]] std::size_t repeatedHazards() const { return repeatedHazards_; }
    [[nodiscard]] const ObjectId& idOf(Serial serial) const { return ids_.at(serial); }

    /// `frame call object[:component] [detail] [off]` for each call of that type's components, or with none, of all.
    [[nodiscard]] Lines calls(std::string_view type = "Probe") const;
    [[nodiscard]] Lines trace() const; ///< Every record, with its links.
    [[nodiscard]] Lines state() const; ///< Every object, with its flags and exact transform.

private:
    using Observer::calls;
    void runBegan(const std::shared_ptr<const Profile>& profile) override { profile_ = profile; }
    void introduce(const Introduction& introduction) override { ids_[introduction.object] = introduction.id; }
    void record(const Record& record) override { records_.push_back(record); }
    void note(Note note) override;
    [[nodiscard]] std::string callLine(const Record& record) const;

    Registry registry_;
    std::shared_ptr<const Profile> profile_;
    std::map<Serial, ObjectId> ids_{{noObject, ""}};
    std::vector<Record> records_;
    std::vector<Message> messages_;
    std::size_t repeatedHazards_ = 0;
    std::unique_ptr<World> world_;
};

/// As `TestWorld::state`.
[[nodiscard]] Lines stateLines(const World& world);

} // namespace fw::test
