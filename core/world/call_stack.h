#pragma once

#include "core/world/system.h"
#include "core/world/tree.h"

namespace fw::runtime {

/// The callbacks that are running, the innermost last.
class CallStack {
public:
    explicit CallStack(const Tree& tree) : tree_(tree) {}

    /// Without a callback, it is the component's `attach` or `detach`, which has no `seq`, or else a task.
    void push(Object& object, std::uint16_t index, Seq seq, std::optional<Callback> callback) {
        entries_.push_back({&object, index, callback, seq});
    }
    /// One entry for all calls of a `CallLoop`: it stands for the component at `loopCursor`.
    void pushLoop(Callback callback) { entries_.push_back({nullptr, 0, callback, noSeq}); }
    void pop() { entries_.pop_back(); }

    [[nodiscard]] detail::ListCursor& loopCursor() { return cursor_; }
    [[nodiscard]] std::uint64_t loopCallsBegun() const { return cursor_.callsBegun(); }
    /// Has the `CallLoop` leave its inner loop once the running call has returned.
    void interruptLoop() { cursor_.end = cursor_.at; }

    [[nodiscard]] std::size_t depth() const { return entries_.size(); }
    [[nodiscard]] bool inCallback() const { return !entries_.empty(); }
    [[nodiscard]] ComponentHandle running() const;
    [[nodiscard]] ComponentHandle outermost() const; ///< The one in which `running` is nested, or that itself.
    [[nodiscard]] bool isRunning(ComponentHandle handle) const; ///< Also if another is nested in it.
    /// What the innermost call was pushed with. None if it is a loop's. There must be a call.
    [[nodiscard]] std::optional<Seq> innermostSeq() const {
        return entries_.back().object != nullptr ? std::optional(entries_.back().seq) : std::nullopt;
    }
    // These too are of the innermost call, and need one.
    [[nodiscard]] std::optional<Callback> innermostCallback() const { return entries_.back().callback; }
    [[nodiscard]] std::pair<Slot, std::uint16_t> innermostPlace() const {
        const Entry& entry = entries_.back();
        return entry.object != nullptr ? std::pair(detail::ObjectAccess::slot(*entry.object), entry.index)
                                       : std::pair(cursor_.at->slot, cursor_.at->index);
    }

    [[nodiscard]] const Source& source() const; ///< It is one of `sources`.
    [[nodiscard]] SourceTable& sources() const { return sources_; }
    void setLocator(SourceLocator* locator);

private:
    struct Entry {
        Object* object; ///< Null for a loop.
        std::uint16_t index;
        std::optional<Callback> callback;
        Seq seq;
        SourceLocator* locator = nullptr;
        std::uint64_t locatorCall = 0; ///< In a loop, the call that set the locator.
    };

    [[nodiscard]] ComponentHandle componentOf(const Entry& entry) const;

    const Tree& tree_;
    std::vector<Entry> entries_;
    detail::ListCursor cursor_;
    mutable SourceTable sources_;
};

} // namespace fw::runtime
