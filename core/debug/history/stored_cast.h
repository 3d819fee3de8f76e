#pragma once

#include "core/world/trace.h"

#include <deque>

namespace fw {

/// A cast as its difference from an earlier one, so that a spawn among 100,000 objects costs a few bytes.
class StoredCast {
public:
    /// `positions` is scratch space that calls may share.
    StoredCast(const Cast& cast, std::shared_ptr<const StoredCast> base, const Cast& baseCast,
               std::vector<std::uint32_t>& positions);

    [[nodiscard]] std::size_t bytes() const;

private:
    friend class CastCache;

    /// `copied` sites of the base from `from` on, then the next `added` of `added_`.
    struct Piece {
        std::uint32_t from = 0;
        std::uint32_t copied = 0;
        std::uint32_t added = 0;
    };

    void compare(const std::vector<CallSite>& cast, const std::vector<CallSite>& base,
                 std::vector<std::uint32_t>& positions);
    [[nodiscard]] Cast applyTo(const std::vector<CallSite>& base) const;

    Cast whole_; ///< Set if there is no base.
    std::shared_ptr<const StoredCast> base_;
    std::vector<Piece> pieces_;
    std::vector<CallSite> added_;
    std::size_t size_ = 0;
    std::size_t depth_ = 0;      ///< How many differences lead here from a whole cast.
    std::size_t chainBytes_ = 0; ///< Of those differences.
};

/// Rebuilds stored casts, and keeps those used last.
class CastCache {
public:
    [[nodiscard]] Cast get(const std::shared_ptr<const StoredCast>& stored);
    void put(std::shared_ptr<const StoredCast> stored, Cast cast);

private:
    [[nodiscard]] Cast find(const StoredCast& stored);

    std::deque<std::pair<std::shared_ptr<const StoredCast>, Cast>> recent_;
};

} // namespace fw
