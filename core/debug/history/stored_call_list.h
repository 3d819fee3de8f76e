#pragma once

#include "core/run/records.h"

#include <deque>

namespace fw {

/// A call list as its difference from an earlier one, so that a spawn among 100,000 objects costs a few bytes.
class StoredCallList {
public:
    /// `positions` is scratch space that calls may share.
    StoredCallList(const CallList& callList, std::shared_ptr<const StoredCallList> base, const CallList& baseCallList,
                   std::vector<std::uint32_t>& positions);

    [[nodiscard]] std::size_t bytes() const;

private:
    friend class CallListCache;

    /// `copied` sites of the base from `from` on, then the next `added` of `added_`.
    struct Piece {
        std::uint32_t from = 0;
        std::uint32_t copied = 0;
        std::uint32_t added = 0;
    };

    void compare(const std::vector<CallSite>& callList, const std::vector<CallSite>& base,
                 std::vector<std::uint32_t>& positions);
    [[nodiscard]] CallList applyTo(const std::vector<CallSite>& base) const;

    CallList whole_; ///< Set if there is no base.
    std::shared_ptr<const StoredCallList> base_;
    std::vector<Piece> pieces_;
    std::vector<CallSite> added_;
    std::size_t size_ = 0;
    std::size_t depth_ = 0;      ///< How many differences lead here from a whole call list.
    std::size_t chainBytes_ = 0; ///< Of those differences.
};

/// Rebuilds stored call lists, and keeps those used last.
class CallListCache {
public:
    [[nodiscard]] CallList get(const std::shared_ptr<const StoredCallList>& stored);
    void put(std::shared_ptr<const StoredCallList> stored, CallList callList);

private:
    [[nodiscard]] CallList find(const StoredCallList& stored);

    std::deque<std::pair<std::shared_ptr<const StoredCallList>, CallList>> recent_;
};

} // namespace fw
