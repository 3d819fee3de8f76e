#include "core/debug/history/stored_cast.h"

#include <algorithm>

namespace fw {
namespace {

constexpr std::size_t longestCastChain = 128;
/// While rebuilding, every so many casts are kept, so that going backwards does not start afresh for each frame.
constexpr std::size_t castMilestoneSpacing = 16;
constexpr std::size_t cachedCasts = 24;

} // namespace

StoredCast::StoredCast(const Cast& cast, std::shared_ptr<const StoredCast> base, const Cast& baseCast,
                       std::vector<std::uint32_t>& positions)
    : size_(cast->size()) {
    if (base && base->depth_ < longestCastChain && base->chainBytes_ < size_ * sizeof(CallSite)) {
        compare(*cast, *baseCast, positions);
        depth_ = base->depth_ + 1;
        chainBytes_ = base->chainBytes_ + bytes();
        base_ = std::move(base);
    } else {
        whole_ = cast;
    }
}

std::size_t StoredCast::bytes() const {
    return sizeof(StoredCast) + pieces_.capacity() * sizeof(Piece) +
           (whole_ ? whole_->capacity() : added_.capacity()) * sizeof(CallSite);
}

void StoredCast::compare(const std::vector<CallSite>& cast, const std::vector<CallSite>& base,
                         std::vector<std::uint32_t>& positions) {
    for (auto index = static_cast<std::uint32_t>(base.size()); index-- > 0;) {
        if (base[index].object >= positions.size()) {
            positions.resize(std::size_t{base[index].object} * 2);
        }
        positions[base[index].object] = index;
    }
    pieces_.emplace_back();
    for (auto site = cast.begin(); site != cast.end();) {
        // A position may be left from another cast, so only the comparison counts.
        std::size_t from = site->object < positions.size() ? positions[site->object] : base.size();
        while (from < base.size() && base[from].object == site->object && base[from] != *site) {
            ++from;
        }
        const auto start = base.begin() + static_cast<std::ptrdiff_t>(std::min(from, base.size()));
        const auto differs = std::mismatch(site, cast.end(), start, base.end()).first;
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

Cast StoredCast::applyTo(const std::vector<CallSite>& base) const {
    auto cast = std::make_shared<std::vector<CallSite>>();
    cast->reserve(size_);
    auto added = added_.begin();
    for (const Piece& piece : pieces_) {
        cast->insert(cast->end(), base.begin() + piece.from, base.begin() + piece.from + piece.copied);
        cast->insert(cast->end(), added, added + piece.added);
        added += piece.added;
    }
    return cast;
}

Cast CastCache::find(const StoredCast& stored) {
    if (stored.whole_) {
        return stored.whole_;
    }
    const auto found =
        std::find_if(recent_.begin(), recent_.end(), [&](const auto& entry) { return entry.first.get() == &stored; });
    if (found == recent_.end()) {
        return nullptr;
    }
    std::rotate(recent_.begin(), found, found + 1);
    return recent_.front().second;
}

Cast CastCache::get(const std::shared_ptr<const StoredCast>& stored) {
    std::vector<std::shared_ptr<const StoredCast>> chain;
    Cast cast = find(*stored);
    for (auto link = stored; !cast; cast = find(*link)) {
        chain.push_back(link);
        link = link->base_;
    }
    for (; !chain.empty(); chain.pop_back()) {
        cast = chain.back()->applyTo(*cast);
        if (chain.size() == 1 || chain.back()->depth_ % castMilestoneSpacing == 0) {
            put(chain.back(), cast);
        }
    }
    return cast;
}

void CastCache::put(std::shared_ptr<const StoredCast> stored, Cast cast) {
    recent_.emplace_front(std::move(stored), std::move(cast));
    if (recent_.size() > cachedCasts) {
        recent_.pop_back();
    }
}

} // namespace fw
