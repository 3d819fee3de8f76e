#include "core/debug/watch/contacts.h"

#include "core/scene/references.h"

namespace fw {
namespace {

/// From the top level down to the object.
std::vector<Serial> lineTo(const WatchedObjects& objects, Serial serial) {
    std::vector<Serial> line;
    for (; serial != noObject; serial = objects[serial].parent) {
        line.push_back(serial);
    }
    std::ranges::reverse(line);
    return line;
}

} // namespace

void Contacts::called(const WatchedCall& call) {
    calls_.push_back(call);
    if (call.callback == CallbackRole::Collision) {
        ordered_.insert({call.object, call.other});
    }
    for (const Operation& operation : call.operations) {
        const WatchedPlace& place = run_.place(operation.place);
        noteOrderSeenBy(call, operation);
        if (place.isHidden && operation.hasEffect() && call.object != noObject) {
            hidingKinds_.insert(run_.object(call.object).kind);
        }
        use(operation.place, operation.line, !operation.isRead());
        // A loop over a table reads each of its fields.
        if (operation.isWrite() && place.contents != noPlace && !run_.place(place.contents).readers.empty()) {
            use(place.contents, operation.line, true);
        }
    }
}

/// What depends on an order although no two calls use one place.
void Contacts::noteOrderSeenBy(const WatchedCall& call, const Operation& operation) {
    const WatchedPlace& place = run_.place(operation.place);
    if (operation.isRead() && place.kind == PlaceKind::Children) {
        listingLines_.try_emplace(run_.object(call.object).kind, operation.line);
    }
    if (call.object == noObject) {
        allOrdered_ = allOrdered_ || operation.isWrite();
    } else if (operation.request != nullptr) {
        const RequestRecord& request = operation.request->record;
        if (request.request != RequestRole::SetAlarm || request.object != call.object) {
            ordered_.insert({call.object, request.object, request.parent});
        }
    } else if (place.kind == PlaceKind::Space || (place.kind == PlaceKind::Children && place.object == noObject)) {
        allOrdered_ = true;
    } else if (place.kind == PlaceKind::Children) {
        const std::vector<Serial>& children = run_.object(place.object).children;
        ordered_.insert(children.begin(), children.end());
        ordered_.insert(call.object);
    }
}

void Contacts::use(PlaceId place, LineId line, bool changes) {
    const CallInfo& call = calls_.back();
    SpanUse& known = spanUses_[place];
    if (known.span != span_) {
        known = {span_, call.object, call.component};
    }
    known.shared = known.shared || known.object != call.object || known.component != call.component;
    known.changed = known.changed || changes;
    anyContested_ = anyContested_ || (known.shared && known.changed);
    uses_.push_back({place, static_cast<std::uint32_t>(calls_.size() - 1), line, changes});
}

void Contacts::endSpan() {
    if (std::exchange(anyContested_, false)) {
        std::erase_if(uses_, [this](const Use& it) {
            return !spanUses_[it.place].shared || !spanUses_[it.place].changed || calls_[it.call].object == noObject;
        });
        std::ranges::stable_sort(uses_, {}, &Use::place);
        for (auto first = uses_.begin(); first != uses_.end();) {
            const auto end = std::find_if(first, uses_.end(), [&](const Use& it) { return it.place != first->place; });
            pairUp({std::exchange(first, end), end});
        }
    }
    uses_.clear();
    calls_.clear();
    ++span_;
}

std::uint64_t Contacts::kindOf(const CallInfo& call) {
    const auto [entry, isNew] = kinds_.try_emplace(call.object, 0);
    if (isNew) {
        const auto next = static_cast<std::uint32_t>(kindNumbers_.size());
        entry->second =
            kindNumbers_.try_emplace(run_.scene().pathInProject + '\n' + run_.object(call.object).kind, next)
                .first->second;
    }
    return std::uint64_t{entry->second} << 16U | call.component;
}

/// They are of one place, in order.
void Contacts::pairUp(std::span<const Use> uses) {
    constexpr std::size_t mostKinds = 8; // For readers and for writers, so that a crowd's pairs stay few.
    const Serial firstObject = calls_[uses.front().call].object;
    const bool amongObjects =
        std::ranges::any_of(uses, [&](const Use& it) { return calls_[it.call].object != firstObject; });
    std::array<std::vector<std::pair<std::uint64_t, const Use*>>, 2> earlier; // Readers and writers.
    for (const Use& use : uses) {
        if (amongObjects) {
            ordered_.insert(calls_[use.call].object);
        }
        const std::uint64_t kind = kindOf(calls_[use.call]);
        for (std::size_t writers = use.changes ? 0 : 1; writers < 2; ++writers) {
            for (const auto& [otherKind, other] : earlier[writers]) {
                if (otherKind != kind) {
                    addContact(*other, use);
                }
            }
        }
        auto& like = earlier[use.changes ? 1 : 0];
        if (like.size() < mostKinds && std::ranges::none_of(like, [&](const auto& it) { return it.first == kind; })) {
            like.emplace_back(kind, &use);
        }
    }
}

void Contacts::addContact(const Use& earlier, const Use& later) {
    constexpr std::size_t mostContacts = 50'000;
    const CallInfo& first = calls_[earlier.call];
    const CallInfo& second = calls_[later.call];
    const std::tuple key(kindOf(first), kindOf(second), second.callback.index);
    auto known = contactIndexes_.find(key);
    if (known == contactIndexes_.end() && contacts_.size() < mostContacts) {
        known = contactIndexes_.emplace(key, contacts_.size()).first;
        Contact& contact = contacts_.emplace_back();
        contact.earlier = {first, {.line = earlier.line}};
        contact.later = {second, {.line = later.line}};
        contact.place = earlier.place;
        const std::vector<Serial> left = lineTo(run_.objects(), first.object);
        const std::vector<Serial> right = lineTo(run_.objects(), second.object);
        if (const auto parting = std::ranges::mismatch(left, right);
            parting.in1 != left.end() && parting.in2 != right.end()) {
            contact.earlierSibling = *parting.in1;
            contact.laterSibling = *parting.in2;
        }
    }
    if (known != contactIndexes_.end() && (later.changes || !second.isPeriodic())) {
        contacts_[known->second].onlyFreshReads = false;
    }
}

std::optional<std::set<ObjectId>> Contacts::orderedObjects() const {
    if (allOrdered_ || run_.fullFrom() || !run_.unwatchedScripts().empty() || !run_.unwatchedTypes().empty()) {
        return std::nullopt;
    }
    std::set<ObjectId> ids;
    for (const Serial serial : ordered_) {
        for (const Serial above : lineTo(run_.objects(), serial)) {
            ids.emplace(ownerOfId(run_.object(above).id));
        }
    }
    return ids;
}

} // namespace fw
