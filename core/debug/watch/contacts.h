#pragma once

#include "core/debug/watch/watched_run.h"

#include <unordered_set>

namespace fw {

/// Two components whose calls in one phase use one place, which at least one of them changes. All copies of a prefab
/// count as one.
struct Contact {
    Occurrence earlier; ///< The first time, like `later` and `place`.
    Occurrence later;
    PlaceId place = noPlace;
    /// Each time, the later call was a periodic one that only read what the earlier had written.
    bool onlyFreshReads = true;

    /// The two, or those of their ancestors that were then siblings. None if one was the other's ancestor.
    Serial earlierSibling = noObject;
    Serial laterSibling = noObject;
};

/// Learns whose order could matter. Calls that have no place in common give the same result in any order.
class Contacts final : public RunListener {
public:
    explicit Contacts(const WatchedRun& run) : run_(run) {}

    [[nodiscard]] const std::vector<Contact>& all() const { return contacts_; }
    /// Whether an object of that kind has changed something that `Access::isHidden`.
    [[nodiscard]] bool changesHiddenState(Serial object) const {
        return hidingKinds_.contains(run_.object(object).kind);
    }
    /// The first line on which an object of that kind listed objects, and so saw their order. 0 if none did.
    [[nodiscard]] LineId listingLineOf(const ObjectId& kind) const {
        const auto found = listingLines_.find(kind);
        return found != listingLines_.end() ? found->second : 0;
    }
    /// The ids of the scene's own objects whose place among their siblings could matter. None if that of any could.
    [[nodiscard]] std::optional<std::set<ObjectId>> orderedObjects() const;

private:
    struct Use {
        PlaceId place;
        std::uint32_t call; ///< Index in `calls_`.
        LineId line;
        bool changes;
    };
    struct SpanUse {
        std::uint64_t span = 0;
        Serial object = noObject;
        std::uint16_t component = 0;
        bool shared = false;
        bool changed = false;
    };

    void called(const WatchedCall& call) override;
    void phaseBegan(PhaseId /*phase*/) override { endSpan(); }
    void sceneChanged() override {
        endSpan();
        kinds_.clear();
    }
    void frameEnded() override { endSpan(); }

    void use(PlaceId place, LineId line, bool changes);
    void noteOrderSeenBy(const WatchedCall& call, const Operation& operation);
    void endSpan();
    void pairUp(std::span<const Use> uses);
    void addContact(const Use& earlier, const Use& later);
    [[nodiscard]] std::uint64_t kindOf(const CallInfo& call);

    const WatchedRun& run_;
    std::uint64_t span_ = 1;
    std::vector<CallInfo> calls_; ///< Of this span, like `uses_`.
    std::vector<Use> uses_;
    ByPlace<SpanUse> spanUses_;
    bool anyContested_ = false;

    std::vector<Contact> contacts_;
    std::map<std::tuple<std::uint64_t, std::uint64_t, std::uint16_t>, std::size_t> contactIndexes_;
    std::map<std::string, std::uint32_t> kindNumbers_; ///< By scene and kind: two scenes may use one id.
    std::unordered_map<Serial, std::uint32_t> kinds_;
    std::map<ObjectId, LineId> listingLines_;
    std::set<ObjectId> hidingKinds_;
    std::unordered_set<Serial> ordered_;
    bool allOrdered_ = false;
};

} // namespace fw
