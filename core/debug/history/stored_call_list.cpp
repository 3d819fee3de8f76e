#include "core/debug/history/stored_call_list.h"

#include <algorithm>

namespace fw {
namespace {

constexpr std::size_t longestCallListChain = 128;
/// While rebuilding, every so many call lists are kept, so that going backwards does not start afresh for each frame.
constexpr std::size_t callListMilestoneSpacing = 16;
constexpr std::size_t cachedCallLists = 24;

} // namespace

StoredCallList::StoredCallList(const CallList& callList, std::shared_ptr<const StoredCallList> base,
                               const CallList& baseCallList, std::vector<std::uint32_t>& positions)
    : size_(callList->size()) {
    if (base && base->depth_ < longestCallListChain && base->chainBytes_ < size_ * sizeof(CallSite)) {
        compare(*callList, *baseCallList, positions);
        depth_ = base->depth_ + 1;
        chainBytes_ = base->chainBytes_ + bytes();
        base_ = std::move(base);
    } else {
        whole_ = callList;
    }
}

std::size_t StoredCallList::bytes() const {
    return sizeof(StoredCallList) + pieces_.capacity() * sizeof(Piece) +
           (whole_ ? whole_->capacity() : added_.capacity()) * sizeof(CallSite);
}

void StoredCallList::compare(const std::vector<CallSite>& callList, const std::vector<CallSite>& base,
                             std::vector<std::uint32_t>& positions) {
    for (auto index = static_cast<std::uint32_t>(base.size()); index-- > 0;) {
        if (base[index].object >= positions.size()) {
            positions.resize(std::size_t{base[index].object} * 2);
        }
        positions[base[index].object] = index;
    }
    pieces_.emplace_back();
    for (auto site = callList.begin(); site != callList.end();) {
        // A position may be left from another call list, so only the comparison counts.
        std::size_t from = site->object < positions.size() ? positions[site->object] : base.size();
        while (from < base.size() && base[from].object == site->object && base[from] != *site) {
            ++from;
        }
        const auto start = base.begin() + static_cast<std::ptrdiff_t>(std::min(from, base.size()));
        const auto differs = std::mismatch(site, callList.end(), start, base.end()).first;
        if (differs == site) {
            added_.push_back(*site++);
            ++pieces_.back().added;
        } else {
            pieces_.push_back({static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(differs - site), 0});
            site = differs;
        }
    }
    pieces_.shrink_to_fit();
    added_.shrink_to_fit();
}

CallList StoredCallList::applyTo(const std::vector<CallSite>& base) const {
    auto callList = std::make_shared<std::vector<CallSite>>();
    callList->reserve(size_);
    auto added = added_.begin();
    for (const Piece& piece : pieces_) {
        callList->insert(callList->end(), base.begin() + piece.from, base.begin() + piece.from + piece.copied);
        callList->insert(callList->end(), added, added + piece.added);
        added += piece.added;
    }
    return callList;
}

CallList CallListCache::find(const StoredCallList& stored) {
    if (stored.whole_) {
        return stored.whole_;
    }
    const auto found = std::ranges::find_if(recent_, [&](const auto& entry) { return entry.first.get() == &stored; });
    if (found == recent_.end()) {
        return nullptr;
    }
    std::rotate(recent_.begin(), found, found + 1);
    return recent_.front().second;
}

CallList CallListCache::get(const std::shared_ptr<const StoredCallList>& stored) {
    std::vector<std::shared_ptr<const StoredCallList>> chain;
    CallList callList = find(*stored);
    for (auto link = stored; !callList; callList = find(*link)) {
        chain.push_back(link);
        link = link->base_;
    }
    for (; !chain.empty(); chain.pop_back()) {
        callList = chain.back()->applyTo(*callList);
        if (chain.size() == 1 || chain.back()->depth_ % callListMilestoneSpacing == 0) {
            put(chain.back(), callList);
        }
    }
    return callList;
}

void CallListCache::put(std::shared_ptr<const StoredCallList> stored, CallList callList) {
    recent_.emplace_front(std::move(stored), std::move(callList));
    if (recent_.size() > cachedCallLists) {
        recent_.pop_back();
    }
}

} // namespace fw
